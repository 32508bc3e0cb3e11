// A SQLite connection whose first error sticks, so that a series of statements is checked once.
#pragma once

#include "Basic/Failure.h"

#include <map>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace dialc {

class Database {
public:
  using Parameter = std::variant<int64_t, StringRef>;

  /// Valid until the visitor returns.
  struct Row {
    sqlite3_stmt *statement;
    int64_t number(int column) const;
    StringRef text(int column) const;
  };

  /// Opens a file that exists, by its absolute path, or ":memory:".
  explicit Database(const std::string &path);
  Database(const Database &) = delete;
  Database &operator=(const Database &) = delete;
  ~Database();

  /// Several statements, with no parameters.
  void runAll(const char *sql);
  /// `sql` is a literal, by whose address the prepared statement is kept.
  void run(const char *sql, ArrayRef<Parameter> parameters = {},
           function_ref<void(Row)> visit = nullptr);
  /// The first column of the last row; 0 if there is none.
  int64_t number(const char *sql, ArrayRef<Parameter> parameters = {});

  /// SQLite's message for the first failure, after which nothing more has run; or empty.
  const std::string &problem() const { return firstProblem; }

private:
  bool check(int result);

  sqlite3 *connection = nullptr;
  std::map<const char *, sqlite3_stmt *> statements;
  std::string firstProblem;
};

} // namespace dialc
