// The part of a run that comes before anything runs.
#include "Basic/Text.h"
#include "Executors/StepSettings.h"
#include "Runner.h"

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

Runner::Runner(const Compilation &compilation, ValidTurn turn, const RunOptions &options,
               Console console, McpServers &servers)
    : compilation(compilation), turn(turn), options(options), servers(servers),
      screen(loop, console, secrets) {}

Error Runner::prepare() {
  if (Error error = restore())
    return error;
  // A suggestion can still be taken after the rest of its turn is over.
  if (journal && journal->hasEnded() && !script.answersOpenQuestion(session->record()))
    return llvm::joinErrors(
        writeReply([&] { return replyTo(session->record(), options.replyStyle); }),
        failure("this turn has already run to its end, says '" + options.state.path +
                "'; --fresh runs it again, and a new --turn-id makes it a "
                "turn of its own"));
  if (Error error = applyValues())
    return error;
  if (Error error = checkTurn())
    return error;
  bool resumes = journal && journal->resumes();
  if (Error error = journal && !dryRun ? checkEarlierRun() : Error::success())
    return error;
  if (Error error = journal ? session->useSettings(collectSettings()) : Error::success())
    return withStaleYesAdvice(std::move(error));
  if (Error error = script.checkAgainst(*session))
    return error;

  std::string scratch = newScratchPath();
  if (journal && !dryRun)
    journal->begin(scratch);
  reporter.emplace(screen, *session, dryRun);
  steps.emplace(loop, graph, options.executors, session->context(), options.stepTimeout, scratch);
  if (Error error =
          options.tracePath.empty() ? Error::success() : trace.open(options.tracePath, resumes))
    return error;
  bool startsProcesses = !dryRun && (!graph.allSteps().empty() || !options.actionCommand.empty());
  return startsProcesses ? checkDescriptorsForStep(journal != nullptr) : Error::success();
}

Error Runner::restore() {
  SessionOptions given = options.session;
  if (!options.state.path.empty()) {
    if (Error error = Journal::open(graph, options.state).moveInto(journal))
      return error;
    given.inherited = journal->takeInherited();
    given.saves = !dryRun;
  }
  session.emplace(turn, std::move(given));
  for (const std::string &flag : options.answers)
    if (Error error = script.add(*session, flag, dryRun))
      return error;
  if (!journal)
    return Error::success();
  return journal->restore(*session, [&](const LogEntry &entry) {
    if (entry.type == LogEntry::Type::Resolve)
      script.noteReplayed(entry.node, entry.resolution);
  });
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
      addStepSettings(graph, node, options.executors, options.session.environment, settings);
    else if (StringRef command = goesToServer(node)
                                     ? servers.commandOf(action, serverOf(graph[node]))
                                     : StringRef(options.actionCommand);
             !command.empty())
      settings["the command for the action " +
               quote(isStep ? graph.envName(node).str() + " " + action.str() : action.str())] =
          command;
  }
  // A dry run needs no executor, so one that is left out is no change.
  if (dryRun)
    std::erase_if(settings, [](const auto &setting) { return setting.second.empty(); });
  return settings;
}

Error Runner::applyValues() {
  for (const auto &[key, text, isSecret] : options.values)
    if (Error error = isSecret ? session->set(key, jsonString(text), true) : Error::success())
      return withStaleYesAdvice(std::move(error));
  secrets = session->secrets();
  for (const auto &[key, text, isSecret] : options.values)
    if (Error error = isSecret ? Error::success() : session->set(key, jsonString(text)))
      return withStaleYesAdvice(std::move(error));
  return Error::success();
}

/// The model is told, since it could write a turn that this host can run.
Error Runner::checkTurn() {
  std::set<StringRef> checkedEnvs;
  std::optional<Refusal> refusal = session->findRefusal([&](NodeId step) -> Error {
    if (goesToServer(step))
      return dryRun ? Error::success() : checkServer(step);
    if (StringRef env = writtenEnvOf(graph[step]); !dryRun && checkedEnvs.insert(env).second)
      if (Error error = checkExecutor(env, options.executors))
        return error;
    return checkStep(*session, step, options.executors, dryRun);
  });
  if (!refusal)
    return Error::success();
  constexpr StringRef advice[] = {
      "", "; give it with --set KEY=VALUE or --secret KEY=VALUE",
      "; give it with --set KEY=VALUE or --secret KEY=VALUE, or pass --literal-braces if it is "
      "text",
      "; give --action-executor COMMAND or --mcp NAME=COMMAND, or try it with --dry-run"};
  return llvm::joinErrors(failure(refusal->message + advice[std::to_underlying(refusal->lack)]),
                          writeReply([&] {
                            return replyToRefused(compilation, session->host(), secrets,
                                                  refusal->message, options.replyStyle);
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
