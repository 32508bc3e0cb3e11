#include "Basic/Text.h"
#include "Commands/Sql/Binding.h"
#include "Executors/Executors.h"
#include "Session/Secrets.h"

#include "llvm/ADT/StringExtras.h"

#include <filesystem>

namespace dialc {
namespace {

StringRef clientFor(StringRef database) {
  return isPostgres(database) ? "dialc-postgres" : "dialc-sqlite";
}

/// The step may run in another directory than dialc.
std::string withAbsolutePath(StringRef database) {
  std::error_code ignored;
  if (isPostgres(database) || database == ":memory:" || startsWith(database, "file:/") ||
      startsWith(database, "file::memory:"))
    return database.str();
  if (database.consume_front("file:"))
    return "file:" + percentEncode(std::filesystem::current_path(ignored).string(), "/") + "/" +
           database.str();
  return std::filesystem::absolute(database.str(), ignored).string();
}

Expected<Launch> prepareSql(const StepInput &input) {
  const std::string &database = input.options.database;
  return launchClient(clientFor(database), [&](JsonWriter &json) {
    json.key("database").string(withAbsolutePath(database));
    input.task.sql->writeStatements(
        json.key("statements"), isPostgres(database) ? SqlDialect::Postgres : SqlDialect::Sqlite);
  });
}

Expected<std::string> sqlProgram(const ExecutorOptions &options) {
  StringRef database = options.database;
  if (database.empty() ||
      (database.contains("://") && !isPostgres(database) && !startsWith(database, "file:")))
    return failure("is SQL, and needs --db FILE for SQLite or --db postgresql://…");
  StringRef client = clientFor(database);
  return isPostgres(database) ? loadableClientPath(client) : clientPath(client);
}

} // namespace

constexpr Executor sqlExecutor = {"sql", prepareSql, sqlProgram};

bool isPostgres(StringRef database) {
  StringRef rest = database.ltrim();
  StringRef keyword = rest.take_while([](char c) { return llvm::isAlpha(c) || c == '_'; });
  return startsWith(database, "postgresql://") || startsWith(database, "postgres://") ||
         (!keyword.empty() && startsWith(rest.drop_front(keyword.size()).ltrim(), "="));
}

StringRef passwordIn(StringRef database) {
  if (!isPostgres(database))
    return {};
  bool isUrl = database.split('=').first.contains("://");
  if (StringRef login = loginIn(database); isUrl && !login.empty())
    return login.split(':').second;
  StringRef value = database.split("password").second.ltrim();
  if (!value.consume_front("="))
    return {};
  value = value.ltrim();
  if (value.consume_front("'"))
    return value.split('\'').first;
  return isUrl ? value.split('&').first : value.take_until(isBlank);
}

std::string databaseIdentity(StringRef database) {
  if (isPostgres(database)) {
    StringRef password = passwordIn(database);
    return password.empty() ? database.str()
                            : std::string(database.begin(), password.begin()) +
                                  std::string(password.end(), database.end());
  }
  std::error_code ignored;
  std::filesystem::path file = std::filesystem::weakly_canonical(
      std::filesystem::absolute(database.str(), ignored), ignored);
  // A file in the working folder moves with that folder.
  std::filesystem::path relative = std::filesystem::proximate(file, ignored);
  return relative.empty() || *relative.begin() == ".." ? file : relative;
}

} // namespace dialc
