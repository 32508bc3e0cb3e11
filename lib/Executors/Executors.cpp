#include "Executors/Executors.h"

#include "Basic/ShellWords.h"
#include "Emit/Plan.h"
#include "Schema/Vocabulary.h"
#include "Syntax/TextValue.h"

#include "llvm/Support/Program.h"

#include <set>

namespace dialc {
namespace {

const Executor *const builtIn[] = {
#define EXECUTOR(name) &name##Executor,
#include "Executors/Executors.def"
};

/// The user's own command for the env, under that name or its main one; or null.
const std::string *commandFor(StringRef env, const ExecutorOptions &options) {
  for (StringRef name : {env, mainEnvName(env)})
    if (auto found = options.commands.find(name.str()); found != options.commands.end())
      return &found->second;
  return nullptr;
}

Expected<Launch> prepareUsers(const StepInput &input) {
  const Node &step = input.graph[input.task.node];
  StringRef env = valueOrDefault(*step.item, "env");
  Expected<std::string> file =
      input.writeFile("step.json", jsonObject([&](JsonWriter &json) {
                                     json.key("id").string(input.graph.fullId(input.task.node));
                                     json.key("env").string(env);
                                     writeNodeContent(json, step);
                                     json.key("context").raw(input.context.asJson());
                                   }) + "\n");
  if (!file)
    return file.takeError();
  return Launch{{"bash", "-c", *commandFor(env, input.options)}, *file};
}

const Executor userExecutor = {
    "", prepareUsers, [](const ExecutorOptions &) -> Expected<StringRef> { return "bash"; }};

Error checkCommand(const Graph &graph, NodeId step) {
  const Item &item = *graph[step].item;
  std::string text = textValue(item);
  if (text.empty() && (item.find("action") || item.firstChild(Tag::Payload)))
    return failure(graph.describe(step) + " has no command, and the " +
                   valueOrDefault(item, "env") + " executor takes no action or payload");
  return Error::success();
}

Error checkExecutor(const Graph &graph, NodeId step, StringRef env,
                    const ExecutorOptions &options) {
  const Executor *executor = executorFor(env, options);
  if (!executor)
    return failure(graph.describe(step) + " has env " + quote(env) +
                   ", which has no executor; give one with --executor " + shellQuote(env) +
                   "=COMMAND");
  Expected<StringRef> program = executor->needs(options);
  if (!program)
    return failure(graph.describe(step) + " " + llvm::toString(program.takeError()));
  if (!program->empty() && !llvm::sys::findProgramByName(*program))
    return failure(graph.describe(step) + " needs " + *program + ", which is not on the PATH");
  return Error::success();
}

} // namespace

bool isBuiltIn(StringRef env) { return executorFor(env, {}) != nullptr; }

const Executor *executorFor(StringRef env, const ExecutorOptions &options) {
  if (commandFor(env, options))
    return &userExecutor;
  for (const Executor *executor : builtIn)
    if (executor->env == mainEnvName(env))
      return executor;
  return nullptr;
}

Error checkSteps(const Graph &graph, const ExecutorOptions &options, bool dryRun) {
  std::set<StringRef> checked;
  for (NodeId step : graph.allSteps()) {
    StringRef env = valueOrDefault(*graph[step].item, "env");
    if (!dryRun && checked.insert(env).second)
      if (Error error = checkExecutor(graph, step, env, options))
        return error;
    if (const Executor *executor = executorFor(env, options); executor && executor != &userExecutor)
      if (Error error = checkCommand(graph, step))
        return error;
  }
  return Error::success();
}

Expected<Launch> launchScript(const StepInput &input, std::vector<std::string> program,
                              StringRef text) {
  Expected<std::string> file = input.writeFile("step", (text + "\n").str());
  if (!file)
    return file.takeError();
  program.push_back(std::move(*file));
  return Launch{std::move(program)};
}

} // namespace dialc
