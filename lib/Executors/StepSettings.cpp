#include "Executors/StepSettings.h"

#include "Basic/Text.h"
#include "Commands/Shell/Parse/Tree.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// libpq takes from these what a connection string leaves out.
constexpr StringRef postgresVariables =
    "PGHOST PGHOSTADDR PGPORT PGDATABASE PGUSER PGSERVICE PGSERVICEFILE PGOPTIONS";
/// Common programs choose their server or account by these, though no command names them.
constexpr StringRef programVariables =
    "DATABASE_URL MYSQL_HOST REDIS_URL KUBECONFIG DOCKER_HOST DOCKER_CONTEXT GIT_DIR GH_REPO "
    "AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION CLOUDSDK_CORE_PROJECT TF_WORKSPACE";
/// Variables that differ from one shell to the next.
constexpr StringRef volatileVariables[] = {"_", "PWD", "OLDPWD", "SHLVL", "PATH"};

/// Calls `visit` with each name after a `$`, and each that is all of a Python string.
void forEachNamedVariable(StringRef text, Env env, function_ref<void(StringRef)> visit) {
  StringRef openers = env == Env::Python ? "$'\"" : "$";
  for (size_t at = text.find_first_of(openers); at != npos;
       at = text.find_first_of(openers, at + 1)) {
    StringRef rest = text.substr(at + 1);
    rest.consume_front("{");
    StringRef name = rest.take_front(shellNameSize(rest));
    if (!name.empty() && (text[at] == '$' || rest.substr(name.size(), 1) == text.substr(at, 1)))
      visit(name);
  }
}

} // namespace

void addStepSettings(const Graph &graph, NodeId step, const ExecutorOptions &options,
                     HostSettings &settings) {
  auto addVariable = [&](StringRef name) {
    if (!llvm::is_contained(volatileVariables, name))
      settings["$" + name.str()] = StringRef(std::getenv(name.str().c_str()));
  };
  StringRef env = writtenEnvOf(graph[step]);
  const std::string *command = commandFor(env, options);
  settings["--executor " + env.str()] = command ? *command : "";
  std::string text = command ? *command + " " : "";
  text += textValue(*graph[step].item);

  if (graph[step].env == Env::Sql && !command) {
    settings["--db"] = databaseIdentity(options.database);
    if (isPostgres(options.database))
      forEachWord(postgresVariables, addVariable);
    return;
  }
  forEachNamedVariable(text, graph[step].env, addVariable);
  if (command || graph[step].env != Env::Http)
    for (StringRef names : {postgresVariables, programVariables})
      forEachWord(names, addVariable);
}

} // namespace dialc
