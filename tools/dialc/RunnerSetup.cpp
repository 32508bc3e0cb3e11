// The part of a run that comes before anything runs.
#include "Basic/Text.h"
#include "Executors/StepSettings.h"
#include "Runner.h"
#include "Session/Reply.h"

#include "llvm/ADT/StringExtras.h"

#include <filesystem>
#include <random>

namespace dialc {
namespace {

constexpr StringRef scratchPrefix = "dialc-";

/// The name is chosen before the folder is made, so that it can be on record first.
std::string newScratchPath() {
  std::random_device random;
  std::error_code ignored;
  std::string name = scratchPrefix.str() + llvm::utohexstr(uint64_t{random()} << 32 | random());
  return std::filesystem::absolute(std::filesystem::temp_directory_path(ignored) / name, ignored);
}

Error withStaleYesAdvice(Error error) {
  if (!error)
    return error;
  return failure(llvm::toString(std::move(error)) +
                 "; give the earlier value, or --fresh starts the turn again");
}

} // namespace

Runner::Runner(const Compilation &compilation, const RunOptions &options, Console console,
               McpServers &servers)
    : compilation(compilation), options(options), servers(servers),
      screen(loop, console, options.session.secrets) {}

Error Runner::prepare() {
  if (Error error = restore())
    return error;
  // A suggestion can still be taken after the rest of its turn is over.
  if (journal && journal->hasEnded() && !script.answersOpenQuestion(session->record()))
    return llvm::joinErrors(writeReply([&] { return replyTo(session->record()); }),
                            failure("this turn has already run to its end, says '" +
                                    options.state.path +
                                    "'; --fresh runs it again, and a new --turn-id makes it a "
                                    "turn of its own"));
  if (Error error = script.checkAgainst(session->record()))
    return error;
  if (Error error = applyValues())
    return error;
  if (Error error = checkTurn())
    return error;
  bool resumes = journal && journal->resumes();
  if (Error error = journal && !dryRun ? checkEarlierRun() : Error::success())
    return error;
  if (Error error = journal ? applySettings() : Error::success())
    return error;

  std::string scratch = newScratchPath();
  if (journal && !dryRun)
    journal->begin(scratch);
  reporter.emplace(screen, *session, dryRun);
  steps.emplace(loop, graph, options.executors, session->context(), options.stepTimeout, scratch);
  if (Error error =
          options.tracePath.empty() ? Error::success() : trace.open(options.tracePath, resumes))
    return error;
  bool startsProcesses =
      !dryRun && (!graph.allSteps().empty() || !session->record().actionable.empty());
  return startsProcesses ? checkDescriptorsForStep(journal != nullptr) : Error::success();
}

Error Runner::restore() {
  SessionOptions given = options.session;
  if (!options.state.path.empty()) {
    if (Error error = Journal::open(graph, options.state).moveInto(journal))
      return error;
    given.inherited = journal->takeInherited();
  }
  session.emplace(turn, std::move(given));
  for (const std::string &flag : options.answers)
    if (Error error = script.add(*session, flag, dryRun))
      return error;
  if (!journal)
    return Error::success();
  if (journal->replacesTurn())
    return adoptReplacedTurn();
  return journal->forEachEntry([&](StringRef json) {
    Expected<LogEntry> entry = session->readEntry(json);
    if (entry && entry->type == LogEntry::Type::Resolve)
      script.noteReplayed(entry->node, entry->resolution);
    return entry ? session->replay(*entry) : entry.takeError();
  });
}

Error Runner::adoptReplacedTurn() {
  std::vector<std::string> entries;
  if (Error error = journal->forEachEntry([&](StringRef json) {
        entries.push_back(json.str());
        return Error::success();
      }))
    return error;
  if (Error error = session->adopt(entries))
    return error;
  for (const LogEntry &entry : session->takeLog()) {
    if (entry.type == LogEntry::Type::Resolve)
      script.noteReplayed(entry.node, entry.resolution);
    journal->adopt(entry);
  }
  return Error::success();
}

HostSettings Runner::collectSettings() const {
  const Scheduler &scheduler = session->record().scheduler;
  HostSettings settings;
  for (NodeId node : graph.allNodes()) {
    bool isStep = graph[node].kind == Tag::Step;
    if (isStep ? !scheduler.mayStillRun(node)
               : !graph[node].isProposal || !scheduler.mayStillResolve(node))
      continue;
    StringRef action = actionOf(graph[node]);
    if (isStep && !goesToServer(node))
      addStepSettings(graph, node, options.executors, settings);
    else if (StringRef command = goesToServer(node)
                                     ? servers.commandOf(action, serverOf(graph[node]))
                                     : StringRef(options.actionCommand);
             !command.empty())
      settings["the command for the action " +
               quote(isStep ? graph.envName(node).str() + " " + action.str() : action.str())] =
          command;
  }
  return settings;
}

Error Runner::checkOpenYes(StringRef changed) const {
  NodeId openYes = changed.empty() ? NodeId() : script.findOpenYes(session->record());
  if (!openYes)
    return Error::success();
  return failure(graph.describe(openYes) + " was asked while " + changed +
                 " had another value; run without its --answer, so that it is asked anew");
}

Error Runner::applyValues() {
  for (const auto &[key, text, isSecret] : options.values) {
    std::string json = jsonString(text);
    if (Error error = checkOpenYes(session->wouldChange(key, json) ? quote(key) : ""))
      return error;
    if (Error error = session->set(key, json, isSecret))
      return withStaleYesAdvice(std::move(error));
  }
  return Error::success();
}

Error Runner::applySettings() {
  HostSettings settings = collectSettings();
  // A dry run needs no executor, so one that is left out is no change.
  if (dryRun)
    std::erase_if(settings, [](const auto &setting) { return setting.second.empty(); });
  if (Error error = checkOpenYes(session->findChangedSetting(settings)))
    return error;
  return withStaleYesAdvice(session->useSettings(settings));
}

/// The model is told, since it could write a turn that this host can run.
Error Runner::checkTurn() {
  std::string advice;
  std::string problem = llvm::toString(checkSteps(*session, options.executors, dryRun));
  if (problem.empty() && !dryRun)
    problem = llvm::toString(checkMcpSteps());
  if (problem.empty() && !dryRun) {
    problem = llvm::toString(session->checkValues());
    advice = "; give it with --set KEY=VALUE or --secret KEY=VALUE";
    advice += StringRef(problem).contains("{{") ? ", or pass --literal-braces if it is text" : "";
  }
  if (problem.empty())
    return Error::success();
  return llvm::joinErrors(failure(problem + advice), writeReply([&] {
                            return replyToRefused(compilation, options.session.host.get(),
                                                  options.session.secrets, problem);
                          }));
}

Error Runner::checkEarlierRun() {
  if (std::string folder = journal->otherFolder(); !folder.empty())
    return failure("this turn began in '" + folder +
                   "'; resume it there, since its commands may have relative paths");
  auto alive = llvm::find_if(journal->earlierGroups,
                             [](const auto &entry) { return isGroupAlive(entry.second); });
  if (alive != journal->earlierGroups.end() && !journal->resumes())
    return failure("step " + quote(alive->first) +
                   " is still running from before, as process group " + Twine(alive->second));
  // A run that was killed has left its folder, which a step that lives on may still need.
  if (alive != journal->earlierGroups.end())
    return Error::success();
  std::error_code ignored;
  for (const std::filesystem::path earlier : std::exchange(journal->earlierFolders, {}))
    if (startsWith(StringRef(earlier.filename().string()), scratchPrefix))
      std::filesystem::remove_all(earlier, ignored);
  return Error::success();
}

} // namespace dialc
