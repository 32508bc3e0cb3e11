#include "Store/Journal.h"

#include "Basic/Text.h"
#include "Session/Fingerprint.h"
#include "Store/Version1.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

StoredTurn turnFor(const Item &envelope, const JournalOptions &options) {
  return {.session = {options.session, envelope.value("session").str()},
          .name = options.turnId,
          .fingerprint = fingerprintOf(envelope)};
}

/// The latest attempt at `turn`, which dialc 0.1 may have stored under another fingerprint.
std::optional<StoredTurn> findAttempt(Tables &tables, const StoredTurn &turn,
                                      const Item &envelope) {
  std::optional<StoredTurn> found = tables.findTurn(turn);
  if (found || !turn.name.empty())
    return found;
  return tables.findTurn({.session = turn.session, .fingerprint = version1FingerprintOf(envelope)});
}

} // namespace

Expected<std::string> findWaitingTurn(const Item *envelope, const JournalOptions &options) {
  auto file = StateFile::open(options.path, StateFile::Access::Read);
  if (!file)
    return file.takeError();
  std::string fingerprint;
  if (Error error = (*file)->read([&](Tables &tables) {
        if (!envelope) {
          if (options.session.empty() && options.turnId.empty())
            fingerprint = tables.lastWaitingOfVersion1();
        } else if (auto found = findAttempt(tables, turnFor(*envelope, options), *envelope);
                   found && found->status.empty()) {
          fingerprint = found->fingerprint;
        }
      }))
    return error;
  return fingerprint;
}

Expected<std::unique_ptr<Journal>> Journal::open(const Graph &graph,
                                                 const JournalOptions &options) {
  auto file = StateFile::open(options.path, options.readOnly ? StateFile::Access::Read
                                                             : StateFile::Access::Write);
  if (!file)
    return file.takeError();
  std::unique_ptr<Journal> journal(new Journal(std::move(*file), graph));
  if (Error error = journal->load(options))
    return error;
  return journal;
}

Error Journal::load(const JournalOptions &options) {
  turn = turnFor(*graph.envelope, options);
  turn.folder = realPath(".");
  turn.file = realPath(file->name());
  std::string fingerprint = turn.fingerprint;
  StoredTurn original{.session = turn.session, .name = turn.name, .fingerprint = options.replaces};
  for (const StoredTurn *each : {&turn, &original})
    if (!options.readOnly && !each->fingerprint.empty())
      if (Error error = file->lock(*each))
        return error;

  bool isFound = false;
  if (Error error = file->read([&](Tables &tables) {
        turn.base = tables.newestValue();
        std::optional<StoredTurn> earlier = findAttempt(tables, turn, *graph.envelope);
        // Once the replacement is stored, it resumes as any turn does.
        bool isStored = earlier && (turn.name.empty() || earlier->fingerprint == fingerprint);
        if (!options.replaces.empty() && !isStored) {
          earlier = tables.findTurn(original);
          if (!earlier || earlier->fingerprint != options.replaces || !earlier->status.empty())
            return;
          replaced = earlier;
        }
        if (earlier) {
          loadLeftovers(tables, *earlier);
          resumed = !options.fresh && (!options.readOnly || earlier->status.empty());
          turn = resumed ? *earlier : turn;
        }
        if (replaced)
          std::tie(turn.id, turn.fingerprint) = std::pair(0, fingerprint);
        inherited = tables.contextAt(turn.session, turn.base);
        isFound = earlier.has_value();
      }))
    return error;
  if (!options.replaces.empty() && !isFound)
    return failure("--replaces names no turn that is waiting in this session of '" + file->name() +
                   "'");
  if (!turn.name.empty() && turn.fingerprint != fingerprint)
    return failure("--turn-id " + quote(turn.name) + " names another envelope in '" + file->name() +
                   "'; give this one an id of its own, or --fresh to replace that one");
  return Error::success();
}

void Journal::loadLeftovers(Tables &tables, const StoredTurn &earlier) {
  earlierGroups = tables.processesOf(earlier.id);
  for (StringRef folder : llvm::split(earlier.scratch, '\n'))
    if (!folder.empty())
      earlierFolders.push_back(folder.str());
}

Error Journal::forEachEntry(function_ref<Error(StringRef)> take) {
  size_t count = 0;
  std::string damage;
  if (Error error = file->read([&](Tables &tables) {
        tables.forEachEntry(replaced ? replaced->id : turn.id, [&](StringRef json) {
          if (damage.empty()) {
            ++count;
            damage = llvm::toString(take(json));
          }
        });
      }))
    return error;
  if (damage.empty())
    return Error::success();
  return failure("entry " + Twine(count) + " of this turn in the state file '" + file->name() +
                 "' is wrong: " + damage + "; --fresh starts the turn again");
}

Error Journal::restore(Session &session, function_ref<void(const LogEntry &)> visit) {
  NodeIndex index(graph);
  Version1Entries version1;
  if (!replaced)
    return forEachEntry([&](StringRef json) -> Error {
      Expected<LogEntry> entry = readLogEntry(graph, index, json);
      if (!entry)
        return entry.takeError();
      version1.upgrade(*entry, json);
      visit(*entry);
      return session.replay(*entry);
    });

  std::vector<EarlierEntry> earlier;
  if (Error error = forEachEntry([&](StringRef json) {
        if (earlier.push_back(readEarlierEntry(graph, index, json)); earlier.back().entry)
          version1.upgrade(*earlier.back().entry, json);
        return Error::success();
      }))
    return error;
  if (Error error = session.adopt(earlier))
    return error;
  // The session's context has the values of these entries already.
  for (const LogEntry &entry : session.takeLog()) {
    visit(entry);
    adopted.push_back(toJson(graph, entry));
  }
  return Error::success();
}

std::string Journal::otherFolder() const {
  // A file that was moved or copied has moved with its project.
  return turn.file == realPath(file->name()) && turn.folder != realPath(".") ? turn.folder : "";
}

void Journal::begin(StringRef scratch) {
  turn.status.clear();
  turn.scratch = llvm::join(earlierFolders, "\n") + "\n" + scratch.str();
  turnChanged = true;
}

void Journal::end(const Record &record) {
  turn.scratch = llvm::join(earlierFolders, "\n");
  turnChanged = true;
  if (record.stopped || !record.waiting().empty())
    return;
  turn.status = nameOf(record.status());
  for (const auto &[node, resolution] : record.resolutions)
    if (resolution.step)
      outputBytes += std::ssize(resolution.step->out) + std::ssize(resolution.step->err);
}

void Journal::write(Tables &tables, const LogEntry &entry) const {
  using Type = LogEntry::Type;
  tables.addEntry(turn.id, toJson(graph, entry));
  if (entry.type == Type::Set || (entry.type == Type::Resolve && !entry.key.empty()))
    tables.setValue(turn.session, entry.key, entry.resolution.value, entry.type == Type::Set);
  if (entry.type == Type::Resolve && entry.resolution.step)
    tables.setProcess(turn.id, graph.fullId(entry.node), 0);
}

void Journal::writeReplacement(Tables &tables) {
  replaced->status = "replaced";
  tables.saveTurn(*replaced);
  replaced.reset();
  for (const std::string &json : std::exchange(adopted, {}))
    tables.addEntry(turn.id, json);
  for (const auto &[step, group] : earlierGroups)
    tables.setProcess(turn.id, step, group);
}

Error Journal::commit(bool durably) {
  if (entries.empty() && groups.empty() && !turnChanged)
    return Error::success();
  return file->write(durably, [&](Tables &tables) {
    if (std::exchange(turnChanged, false))
      tables.saveTurn(turn);
    if (replaced)
      writeReplacement(tables);
    for (const auto &[step, group] : std::exchange(groups, {}))
      tables.setProcess(turn.id, graph.fullId(step), group);
    for (const LogEntry &entry : std::exchange(entries, {}))
      write(tables, entry);
    if (outputBytes > 0)
      tables.boundOutput(turn.id, std::exchange(outputBytes, 0));
  });
}

Expected<SessionState> readSession(StringRef path, const SessionName &session) {
  auto file = StateFile::open(path, StateFile::Access::Read);
  if (!file)
    return file.takeError();
  SessionState state;
  if (Error error = (*file)->read([&](Tables &tables) {
        state.context = tables.contextAt(session, tables.newestValue());
        tables.forEachEntry(tables.lastTurn(session), [&](StringRef json) {
          if (startsWith(json, R"({"type":"resolve")"))
            state.lastResults.push_back(json.str());
        });
      }))
    return error;
  return state;
}

} // namespace dialc
