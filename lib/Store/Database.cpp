#include "Store/Database.h"

#include <sqlite3.h>

namespace dialc {

int64_t Database::Row::number(int column) const { return sqlite3_column_int64(statement, column); }

StringRef Database::Row::text(int column) const {
  const auto *bytes = reinterpret_cast<const char *>(sqlite3_column_text(statement, column));
  return {bytes, static_cast<size_t>(sqlite3_column_bytes(statement, column))};
}

Database::Database(const std::string &path) {
  constexpr int busyTimeoutMilliseconds = 60'000;
  if (check(sqlite3_open_v2(path.c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr)))
    sqlite3_busy_timeout(connection, busyTimeoutMilliseconds);
}

Database::~Database() {
  for (const auto &[sql, statement] : statements)
    sqlite3_finalize(statement);
  sqlite3_close(connection);
}

bool Database::check(int result) {
  if (result != SQLITE_OK && firstProblem.empty()) {
    firstProblem = sqlite3_errmsg(connection);
    // Other runs must not wait for a transaction that will never end.
    sqlite3_exec(connection, "ROLLBACK", nullptr, nullptr, nullptr);
  }
  return firstProblem.empty();
}

void Database::runAll(const char *sql) {
  if (firstProblem.empty())
    check(sqlite3_exec(connection, sql, nullptr, nullptr, nullptr));
}

void Database::run(const char *sql, ArrayRef<Parameter> parameters, function_ref<void(Row)> visit) {
  sqlite3_stmt *&statement = statements[sql];
  if (!firstProblem.empty() ||
      (!statement && !check(sqlite3_prepare_v2(connection, sql, -1, &statement, nullptr))))
    return;
  int place = 0;
  for (const Parameter &parameter : parameters) {
    // A null pointer would bind NULL.
    const StringRef *text = std::get_if<StringRef>(&parameter);
    if (!check(text ? sqlite3_bind_text64(statement, ++place, text->empty() ? "" : text->data(),
                                          text->size(), SQLITE_STATIC, SQLITE_UTF8)
                    : sqlite3_bind_int64(statement, ++place, std::get<int64_t>(parameter))))
      return;
  }
  while (sqlite3_step(statement) == SQLITE_ROW)
    if (visit)
      visit({statement});
  check(sqlite3_reset(statement));
}

int64_t Database::number(const char *sql, ArrayRef<Parameter> parameters) {
  int64_t result = 0;
  run(sql, parameters, [&](Row row) { result = row.number(0); });
  return result;
}

} // namespace dialc
