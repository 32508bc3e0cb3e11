#include "Executors/Executors.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Commands/Shell/Parse/Quoting.h"
#include "Session/Session.h"
#include "Syntax/TextValue.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <cstdio>

#include <sys/wait.h>

namespace dialc {
namespace {

const Executor *const builtIn[] = {
#define EXECUTOR(name) &name##Executor,
#include "Executors/Executors.def"
};

} // namespace

Error checkExecutor(StringRef env, const ExecutorOptions &options) {
  const Executor *executor = executorFor(env, options);
  if (!executor)
    return failure("has env " + quote(env) + ", which has no executor; give one with --executor " +
                   shellQuote(env) + "=COMMAND");
  Expected<std::string> program = executor->needs(options);
  if (!program)
    return program.takeError();
  bool isClient = llvm::sys::path::is_absolute(*program);
  if (isClient ? !llvm::sys::fs::can_execute(*program) : !llvm::sys::findProgramByName(*program))
    return failure("needs " + *program + ", which is " +
                   (isClient ? "part of dialc's installation, and is missing" : "not on the PATH"));
  return Error::success();
}

Error checkStep(const Session &session, NodeId step, const ExecutorOptions &options, bool dryRun) {
  const Node &node = session.record().graph[step];
  const Item &item = *node.item;
  StringRef env = writtenEnvOf(node);
  const Executor *executor = executorFor(env, options);
  if (!executor || executor == &userExecutor)
    return Error::success();
  std::string text = textValue(item);
  if (text.empty() && (item.find("action") || item.firstChild(Tag::Payload)))
    return failure("has no command, and the " + env + " executor takes no action or payload");
  return executor->check && !dryRun ? executor->check(text, session.binder().slotsOf(step), options)
                                    : Error::success();
}

bool isBuiltIn(StringRef env) { return envNamed(env) != Env::Other; }

const std::string *commandFor(StringRef env, const ExecutorOptions &options) {
  for (StringRef name : {env, mainEnvName(env)})
    if (auto found = options.commands.find(name.str()); found != options.commands.end())
      return &found->second;
  return nullptr;
}

const Executor *executorFor(StringRef env, const ExecutorOptions &options) {
  if (commandFor(env, options))
    return &userExecutor;
  for (const Executor *executor : builtIn)
    if (executor->env == mainEnvName(env))
      return executor;
  return nullptr;
}

std::string clientPath(StringRef name) {
  std::string self = llvm::sys::fs::getMainExecutable("dialc", nullptr);
  StringRef prefix = llvm::sys::path::parent_path(llvm::sys::path::parent_path(self));
  return (prefix.rtrim('/') + "/libexec/dialc/" + name).str();
}

Expected<std::string> loadableClientPath(StringRef name) {
  constexpr int loaderFailure = 127;
  std::string path = clientPath(name);
  if (!llvm::sys::fs::can_execute(path))
    return path;
  // With no job, a program that has loaded ends at once.
  // NOLINTNEXTLINE(bugprone-command-processor): the path is quoted.
  FILE *pipe = popen(("exec " + shellQuote(path) + " 2>&1 </dev/null").c_str(), "re");
  if (!pipe)
    return path;
  std::array<char, BUFSIZ> buffer;
  StringRef said(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), pipe));
  int status = pclose(pipe);
  if (!WIFEXITED(status) || WEXITSTATUS(status) != loaderFailure)
    return path;
  said.consume_front(path + ": ");
  return failure("needs a library that " + name + " cannot load (" + said.rtrim() +
                 "); install the package that has it");
}

Launch launchClient(StringRef name, function_ref<void(JsonWriter &)> writeJob) {
  return {.arguments = {clientPath(name)}, .input = jsonObject(writeJob)};
}

} // namespace dialc
