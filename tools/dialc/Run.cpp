#include "Files/Output.h"
#include "Frontend/Fixing.h"
#include "InputFlags.h"
#include "McpFlags.h"
#include "Runner.h"
#include "Wuce/ToDial.h"

#include "llvm/Support/FileSystem.h"

#include <malloc.h>
#include <unistd.h>

namespace dialc {
namespace {

/// Compiles again, with the keys that earlier turns left in the state file.
Error supplyStoredKeys(Compilation &compilation, Settings &settings, const JournalOptions &state) {
  // A fault that will be mended may hide an unknown value.
  auto mayLackKey = [](const Diagnostic &each) {
    return each.code == Code::UnknownValue || each.fix;
  };
  if (state.path.empty() || compilation.graphs.size() != 1 ||
      llvm::none_of(compilation.diagnostics, mayLackKey))
    return Error::success();
  StringRef session = compilation.graphs.front().graph.envelope->value("session");
  Expected<SessionState> stored = readSession(state.path, {state.session, session.str()});
  if (!stored)
    return stored.takeError();
  for (const auto &[key, entry] : stored->context.all())
    settings.options.suppliedKeys.insert(key);
  compilation =
      compile({compilation.source, {}, compilation.kind, compilation.externals}, settings);
  return Error::success();
}

class RunCommand {
public:
  Expected<Exit> run(const Invocation &invocation) {
    input.settings.directives = AllowedDirectives::None;
    if (Error error = input.parse(invocation, &output))
      return error;
    if (Error error = readFlags())
      return error;
    if (Error error = startServers())
      return error;
    Expected<Compilation> compilation = input.compileOnlyFile();
    if (!compilation)
      return compilation.takeError();
    if (Error error = supplyStoredKeys(*compilation, input.settings, options.state))
      return error;
    if (compilation->diagnostics.hasErrors())
      mendTurn(*compilation);
    if (!compilation->diagnostics.hasErrors()) {
      if (Error error = requireOneEnvelope(*compilation))
        return error;
      const CheckedGraph &checked = compilation->graphs.front();
      reportUnmapped(*checked.graph.envelope, checked.wuceSteps, input.settings.catalog,
                     compilation->diagnostics);
      applySeverities(*compilation, input.settings);
    }
    llvm::errs() << options.session.secrets.mask(
        render(compilation->source, compilation->diagnostics));
    bool isRefused = input.fails(totalsOf(compilation->diagnostics));
    if (Error error = checkOutputs())
      return error;
    std::optional<ValidTurn> turn = isRefused ? std::nullopt : ValidTurn::of(*compilation);
    std::string waiting = turn ? "" : findWaiting(*compilation);
    // A turn that is under way outlasts a change to the host's actions.
    if (!waiting.empty() && compilation->graphs.size() == 1 && compilation->diagnostics.hasErrors())
      turn = ValidTurn::despite(*compilation, dependsOnHost);
    if (!turn)
      return refuse(*compilation, waiting);

    // With the trace or the reply on standard output, what is for people goes to standard error.
    bool usesStandardError = output == "-" && (tracePath == "-" || replyPath == "-");
    int descriptor = usesStandardError ? STDERR_FILENO : (output == "-" ? STDOUT_FILENO : -1);
    Error error = writeOutputOrFail(output, [&](raw_ostream &out) {
      return runTurn(*compilation, *turn, {usesStandardError ? llvm::errs() : out, descriptor});
    });
    // Ending by a signal runs no destructor.
    servers.reset();
    if (signal != 0)
      endBySignal(signal);
    return exitAfter(std::move(error),
                     status == Status::Ok
                         ? Exit::Success
                         : (status == Status::Failed ? Exit::Faults : Exit::Waiting));
  }

private:
  /// A turn that waits in the state file goes on in the form in which it began, mended or not.
  void mendTurn(Compilation &compilation) const {
    if (!findWaiting(compilation).empty())
      return;
    std::optional<Compilation> mended = mend(compilation, input.settings);
    if (!mended && !statePath.empty()) {
      mended = compile({compilation.source, {}, compilation.kind, compilation.externals},
                       input.settings);
      if (fixAll(*mended, Safety::Safe, input.settings) == 0 || findWaiting(*mended).empty())
        return;
    }
    if (!mended)
      return;
    compilation = std::move(*mended);
    for (const std::string &fault : compilation.mendedFaults)
      llvm::errs() << "dialc: mended: " << printable(options.session.secrets.mask(fault)) << '\n';
  }

  /// The fingerprint under which the turn waits in the state file; or empty.
  std::string findWaiting(const Compilation &compilation) const {
    const Item *envelope =
        compilation.graphs.empty() ? nullptr : compilation.graphs.front().graph.envelope;
    std::string waiting;
    if (!statePath.empty() && !fresh)
      if (Error error = findWaitingTurn(envelope, options.state).moveInto(waiting))
        printError(llvm::toString(std::move(error)));
    return waiting;
  }

  Expected<Exit> refuse(const Compilation &compilation, const std::string &waiting) const {
    if (!waiting.empty())
      printError(Twine(!compilation.graphs.empty() ? "this turn"
                                                   : "a turn of dialc 0.1, perhaps this one,") +
                 " is waiting in '" + statePath +
                 "'. Nothing is lost: to go on with it, correct the faults above, keep the ids, "
                 "and add --replaces " +
                 waiting + ". Without that flag, a changed turn starts from the beginning");
    return exitAfter(saveReply(replyPath,
                               [&] {
                                 return replyToRefused(compilation, options.session.host.get(),
                                                       options.session.secrets, {},
                                                       options.replyStyle);
                               }),
                     Exit::Faults);
  }

  Error readFlags() {
    options = {.answers = answers,
               .session = {.allowed = {Names(allowed.begin(), allowed.end()),
                                       {allowedActions.begin(), allowedActions.end()},
                                       allowDestructive},
                           .checksSyntax = true,
                           .externalsHaveFired = true,
                           .literalBraces = literalBraces,
                           .dryRun = dryRun},
               .executors = {database, input.config.executors, variables},
               .state = {statePath, sessionName, turnId, fresh, dryRun, replaces},
               .actionCommand = actionCommand,
               .tracePath = tracePath,
               .replyPath = replyPath,
               .replyStyle = {replyLimit},
               .jobs = jobs,
               .stepTimeout = stepTimeout,
               .retry = retry};
    if (jobs == 0 || !(stepTimeout > 0))
      return failure("-j and --step-timeout take a number above 0");
    if ((fresh || retry) && statePath.empty())
      return failure("--fresh and --retry go with --state");
    if (fresh && !replaces.empty())
      return failure("--fresh starts a turn again, and --replaces goes on with one; give only one");
    for (const cl::opt<std::string> *flag : {&sessionName, &turnId, &replaces})
      if (flag->getNumOccurrences() > 0 && (flag->empty() || statePath.empty()))
        return failure("--" + flag->ArgStr + " takes a name, and goes with --state");
    // Otherwise a repository could turn the consent to a query into consent to any command.
    for (const auto &[env, command] : input.config.executors)
      if (isBuiltIn(env) && !input.config.wasNamed)
        return failure("the .dialc.toml that dialc found may not replace the built-in executor " +
                       quote(env) + "; name it with --config if you trust it, or pass --no-config");
    for (StringRef flag : executors) {
      auto [env, command] = flag.split('=');
      if (env.empty() || isAllBlank(command))
        return failure("--executor " + quote(flag) + ": write ENV=COMMAND");
      options.executors.commands[env.str()] = command;
    }
    for (const auto &[env, command] : options.executors.commands)
      options.session.ownEnvs.insert(env);
    if (actionCommand.getNumOccurrences() > 0 && isAllBlank(actionCommand))
      return failure("--action-executor takes a command");
    readEnvironment();
    options.session.secrets.addIfLong("db", passwordIn(database));
    if (Error error = readValues(sets, false))
      return error;
    return readValues(secrets, true);
  }

  /// Their tools are actions, so this comes before the turn is compiled.
  Error startServers() {
    if (Error error = checkDescriptorsForLoop())
      return error;
    SessionOptions &session = options.session;
    if (Error error = mcp.start(servers.emplace(loop.emplace()), input.config))
      return failure(session.secrets.mask(llvm::toString(std::move(error))));
    session.host = input.settings.options.host;
    session.routeOf = [this](StringRef action) {
      // With only servers, an action that none of them has must fail, and not pass for done.
      if (servers->has(action) || (!servers->empty() && actionCommand.empty()))
        return ActionRoute::Mcp;
      return actionCommand.empty() ? ActionRoute::None : ActionRoute::Executor;
    };
    return Error::success();
  }

  void readEnvironment() {
    SessionOptions &session = options.session;
    session.environment = processVariables();
    for (const std::string &name : variables)
      session.secrets.add(name, StringRef(std::getenv(name.c_str())));
    session.secrets.addEnvironment(session.environment);
  }

  Error readValues(const cl::list<std::string> &flags, bool isSecret) {
    for (StringRef flag : flags) {
      auto parts = splitAssignment(flag, "--" + flags.ArgStr + (isSecret ? "" : " " + quote(flag)));
      if (!parts)
        return parts.takeError();
      auto [key, text] = *parts;
      // The last flag for a key counts.
      std::erase_if(options.values,
                    [key = key](const HostValue &value) { return value.key == key; });
      options.values.push_back({key.str(), text.str(), isSecret});
      input.settings.options.suppliedKeys.insert(key.str());
      if (isSecret)
        options.session.secrets.add(key, text);
    }
    return Error::success();
  }

  /// A mistake here must show before the commands run, not after.
  Error checkOutputs() const {
    std::vector<std::string> used = {absolutePath(input.paths[0])};
    for (const cl::opt<std::string> *flag : std::initializer_list<const cl::opt<std::string> *>{
             &statePath, &database, &tracePath, &replyPath, &output}) {
      StringRef path = *flag;
      if (path.empty() || path == "-" || startsWith(path, "/dev/"))
        continue;
      if (llvm::any_of(used, [&](StringRef other) {
            return other == absolutePath(path) || llvm::sys::fs::equivalent(other, path);
          }))
        return failure(quote(path) +
                       " is named for two purposes, and one would overwrite the other");
      used.push_back(absolutePath(path));
    }
    return replyPath.empty() ? Error::success() : checkWritable(replyPath);
  }

  Error runTurn(const Compilation &compilation, ValidTurn turn, Console console) {
    Runner runner(compilation, turn, options, console, *servers);
    if (Error error = runner.prepare())
      return failure(options.session.secrets.mask(llvm::toString(std::move(error))));
    Error error = runner.run().moveInto(status);
    signal = runner.signal();
    return error;
  }

  InputFlags input{InputFlags::Takes::OneFile};
  McpFlags mcp;
  OutputFlag output;
  JobsFlag jobs{"Run at most N steps at once (default 8)", RunOptions().jobs};
  cl::list<std::string> answers{"answer", cl::value_desc("ID=VALUE"), shown(),
                                cl::desc("Script a node's answer (may repeat)")};
  cl::list<std::string> allowed{
      "allow", cl::value_desc("ENV"), cl::CommaSeparated, shown(),
      cl::desc("Let the steps of these envs run unasked, as in shell,sql; or read-only actions")};
  cl::opt<bool> allowDestructive{
      "allow-destructive", shown(),
      cl::desc("Let --allow cover a block that destroys data with nobody having said yes")};
  cl::list<std::string> sets{"set", cl::value_desc("KEY=VALUE"), shown(),
                             cl::desc("Set a context key (may repeat)")};
  cl::list<std::string> secrets{
      "secret", cl::value_desc("KEY=VALUE"), shown(),
      cl::desc("Set a context key for this run, and never show or store it (may repeat)")};
  cl::list<std::string> variables{
      "env", cl::value_desc("NAME"), cl::CommaSeparated, shown(),
      cl::desc("Let http steps use $NAME in a header, and mask its value (may repeat)")};
  cl::list<std::string> executors{
      "executor", cl::value_desc("ENV=COMMAND"), shown(),
      cl::desc("Hand the steps of ENV to a command, as JSON (may repeat)")};
  cl::opt<std::string> actionCommand{"action-executor", cl::value_desc("COMMAND"), shown(),
                                     cl::desc("Hand each accepted proposal to a command, as JSON")};
  cl::list<std::string> allowedActions{
      "allow-action", cl::value_desc("NAME"), cl::CommaSeparated, shown(),
      cl::desc("Carry out a proposal of this action unasked (may repeat)")};
  cl::opt<std::string> database{"db", cl::value_desc("DATABASE"), shown(),
                                cl::desc("A SQLite file or a postgresql:// URL, for sql steps")};
  cl::opt<double> stepTimeout{"step-timeout", cl::value_desc("SECONDS"),
                              cl::init(RunOptions().stepTimeout), shown(),
                              cl::desc("End a step after this long (default 600)")};
  cl::opt<bool> dryRun{"dry-run", shown(), cl::desc("Run no command and write no state")};
  cl::opt<bool> literalBraces{"literal-braces", shown(),
                              cl::desc("In a command, take a {{name}} that nothing sets as text")};
  cl::opt<std::string> tracePath{"trace", cl::value_desc("FILE"), shown(),
                                 cl::desc("Write what happens to FILE, as JSON Lines")};
  cl::opt<std::string> replyPath{"reply", cl::value_desc("FILE"), shown(),
                                 cl::desc("Write the results to FILE, as a DIAL envelope")};
  cl::opt<unsigned> replyLimit{
      "reply-limit", cl::value_desc("BYTES"), cl::init(ReplyStyle().limit), shown(),
      cl::desc("Cut the results so that the reply fits (default 65536; 0 keeps all)")};
  cl::opt<std::string> statePath{"state", cl::value_desc("FILE"), shown(),
                                 cl::desc("Keep the context in FILE, and resume from it")};
  cl::opt<std::string> sessionName{"session", cl::value_desc("NAME"), shown(),
                                   cl::desc("With --state, the conversation that the turn is in")};
  cl::opt<std::string> turnId{"turn-id", cl::value_desc("ID"), shown(),
                              cl::desc("With --state, the host's name for the turn")};
  cl::opt<std::string> replaces{
      "replaces", cl::value_desc("FINGERPRINT"), shown(),
      cl::desc("With --state, go on from the waiting turn that this one corrects")};
  cl::opt<bool> fresh{"fresh", shown(), cl::desc("With --state, start the turn again")};
  cl::opt<bool> retry{"retry", shown(),
                      cl::desc("With --state, run again a step that never finished")};

  std::optional<EventLoop> loop;
  std::optional<McpServers> servers;
  RunOptions options;
  Status status = Status::Ok;
  int signal = 0;
};

} // namespace

Expected<Exit> runRun(const Invocation &invocation) {
  // Buffers of output come and go. By default glibc soon keeps them on the heap, where the holes
  // that they leave take more memory than the output does.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  return RunCommand().run(invocation);
}

} // namespace dialc
