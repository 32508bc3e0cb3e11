#include "Executors/Executors.h"
#include "Executors/Sqlite.h"
#include "IR/ContextKeys.h"

#include <filesystem>

namespace dialc {
namespace {

bool isPostgres(StringRef database) {
  return database.startswith("postgresql://") || database.startswith("postgres://");
}

Expected<Launch> prepare(const StepInput &input) {
  const std::string &database = input.options.database;
  // psql takes `-c` as one of its own commands, such as `\!`, only if the first character is `\`.
  if (isPostgres(database))
    return Launch{{"psql", "-X", "-w", "-A", "-F", "\t", "-P", "footer=off", "-d", database, "-c",
                   "\n" + input.text}};
  std::error_code error;
  std::string path =
      database == ":memory:" ? database : std::filesystem::absolute(database, error).string();
  return launchScript(input, {"/proc/self/exe", sqliteCommand.str(), path}, input.text);
}

Expected<StringRef> needs(const ExecutorOptions &options) {
  StringRef database = options.database;
  if (database.empty() || (database.contains("://") && !isPostgres(database)))
    return failure("is SQL, and needs --db FILE for SQLite or --db postgresql://…");
  return isPostgres(database) ? "psql" : "";
}

std::string howToUse(StringRef key) {
  return "on SQLite, use the parameter :" + StringRef(variableFor(key)).split('_').second.lower();
}

} // namespace

const Executor sqlExecutor = {"sql", prepare, needs, howToUse, false};

} // namespace dialc
