// Runs a step's statements on one SQLite file, and lets them touch no other.
#include "Basic/JsonWriter.h"
#include "SqlClient.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

#include <climits>
#include <cmath>
#include <sqlite3.h>

namespace dialc {
namespace {

int authorize(void *, int action, const char *first, const char *, const char *, const char *) {
  // VACUUM attaches a temporary database with no name. An expression as the name comes as null.
  return action == SQLITE_ATTACH && (!first || *first != '\0') ? SQLITE_DENY : SQLITE_OK;
}

std::string cellOf(sqlite3_stmt *statement, int column) {
  int type = sqlite3_column_type(statement, column);
  if (type == SQLITE_NULL)
    return "null";
  if (double real = type == SQLITE_FLOAT ? sqlite3_column_double(statement, column) : NAN;
      std::isfinite(real))
    return printed([&](raw_ostream &out) { out << llvm::format("%.17e", real); });
  const auto *bytes =
      static_cast<const char *>(type == SQLITE_BLOB ? sqlite3_column_blob(statement, column)
                                                    : sqlite3_column_text(statement, column));
  StringRef text(bytes, sqlite3_column_bytes(statement, column));
  if (type == SQLITE_INTEGER)
    return text.str();
  return jsonString(type == SQLITE_BLOB ? "\\x" + llvm::toHex(text, true) : text.str());
}

class Connection final : public SqlConnection {
public:
  Error open(const std::string &path) override {
    sqlite3 *opened = nullptr;
    int status =
        sqlite3_open_v2(path.c_str(), &opened,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI, nullptr);
    database.reset(opened);
    if (status != SQLITE_OK)
      return lastError();
    // The step's own timeout ends a wait for a lock.
    sqlite3_busy_timeout(opened, INT_MAX);
    sqlite3_set_authorizer(opened, authorize, nullptr);
    for (int option : {SQLITE_DBCONFIG_DEFENSIVE, SQLITE_DBCONFIG_ENABLE_FKEY})
      sqlite3_db_config(opened, option, 1, nullptr);
    // The first two would take a misspelt "column" for a string.
    for (int option :
         {SQLITE_DBCONFIG_DQS_DML, SQLITE_DBCONFIG_DQS_DDL, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER,
          SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION})
      sqlite3_db_config(opened, option, 0, nullptr);
    return Error::success();
  }

  Error run(const SqlStatement &statement, Rows &rows) override {
    bool wasInTransaction = inTransaction();
    sqlite3_stmt *prepared = nullptr;
    const char *rest = nullptr;
    sqlite3_prepare_v2(database.get(), statement.text.c_str(), -1, &prepared, &rest);
    std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(prepared, sqlite3_finalize);
    if (!prepared)
      return lastError();
    if (*rest != '\0')
      return failure("cannot tell where a statement ends; give it a step of its own");
    int index = 0;
    for (const std::string &parameter : statement.parameters)
      if (sqlite3_bind_text64(prepared, ++index, parameter.data(), parameter.size(), SQLITE_STATIC,
                              SQLITE_UTF8) != SQLITE_OK)
        return lastError();
    if (!readRows(prepared, rows))
      return lastError();
    if (statement.changesRows)
      rows.changed.push_back(sqlite3_changes(database.get()));
    if (!wasInTransaction && inTransaction())
      takeWriteLock();
    return Error::success();
  }

  bool inTransaction() const override { return sqlite3_get_autocommit(database.get()) == 0; }

private:
  /// A transaction that reads first cannot wait for the lock later: SQLite fails it, to avoid a
  /// deadlock. This pragma takes the lock and changes no data, after BEGIN and SAVEPOINT alike. On
  /// a read-only database it fails, which does no harm.
  void takeWriteLock() {
    sqlite3_exec(database.get(), "PRAGMA incremental_vacuum(1)", nullptr, nullptr, nullptr);
  }

  /// Returns whether the statement ran to its end.
  static bool readRows(sqlite3_stmt *statement, Rows &rows) {
    int status = sqlite3_step(statement);
    std::vector<std::string> cells(sqlite3_column_count(statement));
    for (size_t column = 0; column < cells.size(); ++column)
      cells[column] = sqlite3_column_name(statement, column);
    if (!cells.empty())
      rows.startQuery(cells);
    for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
      for (size_t column = 0; column < cells.size(); ++column)
        cells[column] = cellOf(statement, column);
      if (!cells.empty())
        rows.add(cells);
    }
    return status == SQLITE_DONE;
  }

  Error lastError() const { return failure(sqlite3_errmsg(database.get())); }

  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> database{nullptr, sqlite3_close};
};

} // namespace

constexpr StringRef clientName = "SQLite";

Error runClient(const JsonValue &job, raw_ostream &out) {
  Connection connection;
  return runStatements(job, connection, out);
}

} // namespace dialc
