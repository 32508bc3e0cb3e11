#include "Executors/StepSettings.h"

#include "Syntax/TextValue.h"

namespace dialc {

void addStepSettings(const Graph &graph, NodeId step, const ExecutorOptions &options,
                     const Variables &environment, HostSettings &settings) {
  StringRef name = writtenEnvOf(graph[step]);
  Env env = graph[step].env;
  const std::string *command = commandFor(name, options);
  settings["--executor " + name.str()] = command ? *command : "";
  if (env == Env::Sql && !command) {
    settings["--db"] = databaseIdentity(options.database);
    if (!isPostgres(options.database))
      return;
  }
  // The user's own executor is a shell command.
  addVariableSettings(command && env != Env::Python ? Env::Shell : env,
                      (command ? *command + " " : "") + textValue(*graph[step].item), environment,
                      settings);
}

} // namespace dialc
