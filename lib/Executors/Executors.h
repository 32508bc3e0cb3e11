// How the steps of each `env` are run.
#pragma once

#include "Executors/Environment.h"
#include "Session/Task.h"

namespace dialc {

class Session;

struct ExecutorOptions {
  /// A SQLite file; or a postgresql:// URL or a connection string, such as `host=… dbname=…`.
  std::string database;
  /// The user's own: a shell command for each env. They come before the built-in ones.
  std::map<std::string, std::string> commands;
  /// From `--env`: the variables that an `http` step may use in a header.
  std::vector<std::string> allowedVariables;
};

/// What to start for a step.
struct Launch {
  std::vector<std::string> arguments;
  /// A script goes in a private file, whose path is one more argument.
  std::optional<std::string> script;
  StringRef scriptName = "step";
  /// The process's standard input.
  std::optional<std::string> input;
  /// Environment variables beside those that every step has.
  Environment variables;
  /// The output may pass through a filter that outlives the command by a moment.
  bool hasFilters = false;
};

struct StepInput {
  const Graph &graph;
  const StepTask &task;
  const ExecutorOptions &options;
  const Context &context;
};

struct Executor {
  StringRef env;
  /// An error is why the step fails, unrun.
  Expected<Launch> (*prepare)(const StepInput &);
  /// The program that the executor starts; an error if the options leave the executor unusable.
  Expected<std::string> (*needs)(const ExecutorOptions &);
  /// Optional. An error says why the options do not let this step run.
  Error (*check)(StringRef text, ArrayRef<Slot> slots, const ExecutorOptions &) = nullptr;
};

#define EXECUTOR(name) extern const Executor name##Executor;
#include "Executors/Executors.def"

/// Runs the command that `ExecutorOptions::commands` has for a step's env.
extern const Executor userExecutor;

bool isBuiltIn(StringRef env);
/// The user's own command for the env, under that name or its main one; or null.
const std::string *commandFor(StringRef env, const ExecutorOptions &options);
/// Null if there is none.
const Executor *executorFor(StringRef env, const ExecutorOptions &options);

/// Whether the program that runs the env is there.
Error checkExecutor(StringRef env, const ExecutorOptions &options);
/// Finds what else can be known to be wrong with a step before anything runs.
Error checkStep(const Session &session, NodeId step, const ExecutorOptions &options, bool dryRun);

/// The path of one of the programs in tools/clients, such as "dialc-http".
std::string clientPath(StringRef name);
/// The same, for a program whose shared library may not be installed. An error names what is
/// missing.
Expected<std::string> loadableClientPath(StringRef name);
/// `writeJob` gives the members of the object that the program reads.
Launch launchClient(StringRef name, function_ref<void(JsonWriter &)> writeJob);

/// Whether `--db` is a URL or a connection string. A file whose name starts like one needs `./`.
bool isPostgres(StringRef database);
/// The same for each path to one SQLite file, and for each password of one PostgreSQL login.
std::string databaseIdentity(StringRef database);
/// The password in a PostgreSQL URL or connection string, as it is written; or empty.
StringRef passwordIn(StringRef database);

} // namespace dialc
