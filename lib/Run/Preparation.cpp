// The part of the interpreter that comes before anything runs.
#include "Basic/Text.h"
#include "Run/Interpreter.h"

namespace dialc {

Error Interpreter::prepare() {
  for (const std::string &flag : options.answers)
    if (Error error = script.add(graph, index, flag, options.dryRun))
      return error;
  if (Error error = checkSteps(graph, options.executors, options.dryRun))
    return error;
  if (options.statePath.empty())
    return applySets();

  auto file = StateFile::open(options.statePath,
                              options.dryRun ? StateFile::Access::Read : StateFile::Access::Append);
  if (!file)
    return file.takeError();
  if (Error error = journal.emplace(std::move(*file), graph)
                        .load(index, context, !options.fresh && !options.dryRun))
    return error;
  if (options.dryRun) {
    // A dry run takes the session's context, and shows the turn from its start.
    journal.reset();
    return applySets();
  }
  if (options.fresh) {
    for (auto [step, group] : journal->groups)
      if (groupLives(group))
        return failure(graph.describe(step) + " is still running from before, as process group " +
                       Twine(group));
    journal->entries.clear();
  }
  if (!journal->entries.empty() && !journal->ended && !journal->otherFolder.empty())
    return failure("this turn began in '" + journal->otherFolder +
                   "'; resume it there, since its commands may have relative paths");
  journal->begin(!journal->entries.empty());
  if (Error error = applySets())
    return error;
  return replay();
}

Error Interpreter::applySets() {
  // What this turn has set since it began is newer than a flag that is given again.
  std::set<StringRef> setByTurn;
  if (journal)
    for (const Journal::Entry &entry : journal->entries)
      if (entry.resolution)
        setByTurn.insert(keyOf(entry.node));
  for (StringRef flag : options.sets) {
    auto [key, value] = flag.split('=');
    if (key.empty() || !flag.contains('='))
      return failure("--set " + quote(flag) + ": write KEY=VALUE");
    context.set(key, jsonString(value));
    if (journal && !setByTurn.contains(key))
      journal->recordSet(key, jsonString(value));
  }
  return Error::success();
}

Error Interpreter::replay() {
  for (Journal::Entry &entry : journal->entries) {
    State state = scheduler.stateOf(entry.node);
    if (state != State::Running && (entry.resolution || state != State::Ready))
      return journal->mismatch(entry);
    if (!entry.resolution) {
      applyStart(entry.node);
      continue;
    }
    if (graph[entry.node].steps && !scheduler.outcomeOfBlock(entry.node))
      return journal->mismatch(entry);
    script.noteReplayed(entry.node, *entry.resolution);
    applyResolution(entry.node, std::move(*entry.resolution));
  }
  if (Error error = script.checkAgainst(record))
    return error;
  // A suggestion can still be taken after the rest of its turn is over.
  if (journal->ended && !options.fresh && !script.hasNews(record))
    return failure("this turn has already run to its end, says '" + options.statePath +
                   "'; --fresh runs it again");
  return Error::success();
}

} // namespace dialc
