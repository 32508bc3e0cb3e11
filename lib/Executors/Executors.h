// How the steps of each `env` are run.
#pragma once

#include "Executors/Process.h"
#include "Session/Task.h"

namespace dialc {

struct ExecutorOptions {
  /// A SQLite file, or a postgresql:// URL.
  std::string database;
  /// The user's own: a shell command for each env. They come before the built-in ones.
  std::map<std::string, std::string> commands;
  /// From `--env`: the variables that an `http` step may use in a header.
  std::vector<std::string> allowedVariables;
};

struct StepInput {
  const Graph &graph;
  const StepTask &task;
  /// The bound command's.
  const std::string &text;
  const ExecutorOptions &options;
  const Context &context;
  /// Gives the path of a private file with this content, which lasts as long as the step.
  function_ref<Expected<std::string>(StringRef name, StringRef content)> writeFile;
};

/// A step that only changes directory leaves the new one in its file of this name.
constexpr StringRef directoryFileName = "directory";

struct Executor {
  StringRef env;
  /// An error is why the step fails, unrun.
  Expected<Launch> (*prepare)(const StepInput &);
  /// The program that it needs on the PATH, if any; an error if the options leave it unusable.
  Expected<StringRef> (*needs)(const ExecutorOptions &);
  /// For a message: how its steps get the value of a context key.
  std::string (*howToUse)(StringRef key);
  bool seesVariables = true;
};

#define EXECUTOR(name) extern const Executor name##Executor;
#include "Executors/Executors.def"

bool isBuiltIn(StringRef env);
/// Null if there is none.
const Executor *executorFor(StringRef env, const ExecutorOptions &options);

/// Finds what can be known to be wrong before anything runs.
Error checkSteps(const Graph &graph, const ExecutorOptions &options, bool dryRun);

/// The launch of `program`, with a file that holds `text` as its last argument.
Expected<Launch> launchScript(const StepInput &input, std::vector<std::string> program,
                              StringRef text);

} // namespace dialc
