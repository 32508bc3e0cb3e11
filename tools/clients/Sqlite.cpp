// Runs a step's SQL on one SQLite file, and lets it touch no other.
#include "Client.h"
#include "SqlOperands.h"
#include "SqlScript.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <climits>
#include <cmath>
#include <set>
#include <sqlite3.h>

namespace dialc {
namespace {

using Kind = SqlValue::Kind;
using Prepared = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

/// Each is a table's name and a column's.
using Columns = std::set<std::pair<std::string, std::string>>;

int authorize(void *columnsRead, int action, const char *first, const char *second, const char *,
              const char *) {
  if (action == SQLITE_READ && first && second)
    static_cast<Columns *>(columnsRead)->emplace(first, second);
  // VACUUM attaches a temporary database with no name. An expression as the name comes as null.
  bool opensFile = action == SQLITE_ATTACH && (!first || *first != '\0');
  bool movesFiles = action == SQLITE_PRAGMA && endsWithAnyCase(first, "_store_directory");
  return opensFile || movesFiles ? SQLITE_DENY : SQLITE_OK;
}

template <typename Argument> std::string formatted(const char *format, Argument argument) {
  std::unique_ptr<char, decltype(&sqlite3_free)> text(sqlite3_mprintf(format, argument),
                                                      sqlite3_free);
  if (!text)
    llvm::report_bad_alloc_error("out of memory");
  return text.get();
}

std::optional<int64_t> asInteger(const SqlValue &value) {
  int64_t integer = 0;
  if (value.kind == Kind::Boolean)
    return value.text == "true" ? 1 : 0;
  if (value.kind == Kind::Number && value.text != "-0" &&
      !StringRef(value.text).getAsInteger(10, integer))
    return integer;
  return std::nullopt;
}

/// A text that SQLite would not give back as written, such as 1.10, may be a version or a code.
std::optional<double> asReal(const SqlValue &value) {
  double real = 0;
  if (value.kind == Kind::Number && !StringRef(value.text).getAsDouble(real) &&
      (value.mayBeRounded || formatted("%!.15g", real) == value.text))
    return real;
  return std::nullopt;
}

std::string literal(const SqlValue &value) {
  if (value.kind == Kind::Null || value.kind == Kind::Boolean || asInteger(value) || asReal(value))
    return value.text;
  return formatted(value.kind == Kind::Identifier ? "\"%w\"" : "%Q", value.text.c_str());
}

int bind(sqlite3_stmt *statement, int index, const SqlValue &value) {
  if (value.kind == Kind::Null)
    return sqlite3_bind_null(statement, index);
  if (std::optional<int64_t> integer = asInteger(value))
    return sqlite3_bind_int64(statement, index, *integer);
  if (std::optional<double> real = asReal(value))
    return sqlite3_bind_double(statement, index, *real);
  return sqlite3_bind_text64(statement, index, value.text.data(), value.text.size(), SQLITE_STATIC,
                             SQLITE_UTF8);
}

/// Makes a Number of any way to write one, such as `+5`, `08`, `.5` or `1e3`.
bool readAsNumber(SqlValue &value) {
  StringRef text = trimBlanks(value.text);
  text.consume_front("+");
  double real = 0;
  if (text.empty() || text.find_first_not_of("0123456789.eE+-") != npos ||
      !llvm::to_float(text, real) || !std::isfinite(real))
    return false;
  value = {Kind::Number, text.str(), true, value.token};
  return true;
}

class Connection {
public:
  Connection() = default;
  Connection(const Connection &) = delete;
  Connection &operator=(const Connection &) = delete;
  ~Connection() { sqlite3_close(database); }

  Error open(const std::string &path) {
    if (sqlite3_open_v2(path.c_str(), &database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
                        nullptr) != SQLITE_OK)
      return lastError();
    // The step's own timeout ends a wait for a lock.
    sqlite3_busy_timeout(database, INT_MAX);
    sqlite3_set_authorizer(database, authorize, &columnsRead);
    sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    // The first two would take a misspelt "column" for a string.
    for (int option :
         {SQLITE_DBCONFIG_DQS_DML, SQLITE_DBCONFIG_DQS_DDL, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER,
          SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION})
      sqlite3_db_config(database, option, 0, nullptr);
    return Error::success();
  }

  Error run(SqlStatement statement, raw_ostream &out) {
    bool wasInTransaction = inTransaction();
    auto placeholder = [](const SqlValue &value) {
      return value.kind == Kind::Identifier ? literal(value) : "?";
    };
    // This tells which columns the statement reads.
    columnsRead.clear();
    if (!statement.values.empty())
      prepare(statement.with(placeholder));
    std::set<const SqlValue *> converting;
    for (SqlValue &value : statement.values) {
      Operand other = counterpartOf(statement.tokens, value.token);
      if (Error error = adapt(value, other))
        return error;
      // 1.1 must not equal the version '1.10'.
      if (other.kind == Operand::Kind::Unknown && value.kind == Kind::Number &&
          (other.isOrdered || asInteger(value)))
        converting.insert(&value);
    }
    // A cast has an affinity, by which SQLite makes a number of the other side too.
    auto written = [&](function_ref<std::string(const SqlValue &)> write) {
      return statement.with([&](const SqlValue &value) {
        return converting.contains(&value) ? "CAST(" + write(value) + " AS NUMERIC)" : write(value);
      });
    };
    Prepared prepared = prepare(written(placeholder));
    int index = 0;
    for (const SqlValue &value : statement.values)
      if (prepared && value.kind != Kind::Identifier &&
          bind(prepared.get(), ++index, value) != SQLITE_OK)
        return lastError();
    // A view, a trigger, a default and a pragma take no parameter.
    if (!prepared && !statement.values.empty())
      prepared = prepare(written(literal));
    if (!prepared || !writeRows(prepared.get(), out))
      return lastError();
    if (!wasInTransaction && inTransaction())
      takeWriteLock();
    return Error::success();
  }

  bool inTransaction() const { return sqlite3_get_autocommit(database) == 0; }

private:
  /// Whether each column of this name that the statement reads is declared to hold numbers.
  bool holdsNumbers(StringRef name) const {
    bool found = false;
    for (const auto &[table, column] : columnsRead) {
      const char *type = nullptr;
      if (!name.equals_insensitive(column))
        continue;
      sqlite3_table_column_metadata(database, nullptr, table.c_str(), column.c_str(), &type,
                                    nullptr, nullptr, nullptr, nullptr);
      found =
          llvm::any_of(ArrayRef<StringRef>{"int", "real", "floa", "doub", "decimal", "numeric"},
                       [&](StringRef part) { return StringRef(type).contains_insensitive(part); });
      if (!found)
        break;
    }
    return found;
  }

  /// Gives the value the type of what it meets.
  Error adapt(SqlValue &value, const Operand &other) const {
    if (value.kind != Kind::Number && value.kind != Kind::Text)
      return Error::success();
    if (other.kind == Operand::Kind::Number ||
        (other.kind == Operand::Kind::Column && other.isOrdered && holdsNumbers(other.column))) {
      if (!readAsNumber(value))
        return failure(
            "a value is no number, and the statement compares it with one or calculates with it");
    } else if (other.kind == Operand::Kind::Text) {
      value.kind = Kind::Text;
    } else if (other.kind == Operand::Kind::Unknown && other.isOrdered) {
      readAsNumber(value);
    }
    value.mayBeRounded |= other.isOrdered || other.kind == Operand::Kind::Unknown;
    return Error::success();
  }

  /// Null after an error.
  Prepared prepare(const std::string &text) {
    sqlite3_stmt *prepared = nullptr;
    const char *rest = nullptr;
    sqlite3_prepare_v2(database, text.c_str(), -1, &prepared, &rest);
    hasSurplus = prepared && *rest != '\0';
    Prepared owned(prepared, sqlite3_finalize);
    return hasSurplus ? Prepared(nullptr, sqlite3_finalize) : std::move(owned);
  }

  /// A transaction that reads first cannot wait for the lock later: SQLite fails it, to avoid a
  /// deadlock. This pragma takes the lock and changes no data, after BEGIN and SAVEPOINT alike. On
  /// a read-only database it fails, which does no harm.
  void takeWriteLock() {
    sqlite3_exec(database, "PRAGMA incremental_vacuum(1)", nullptr, nullptr, nullptr);
  }

  /// Returns whether the statement ran to its end.
  static bool writeRows(sqlite3_stmt *statement, raw_ostream &out) {
    int status = sqlite3_step(statement);
    int columns = sqlite3_column_count(statement);
    if (status == SQLITE_ROW)
      writeRow(out, columns, [&](int column) { return sqlite3_column_name(statement, column); });
    for (; status == SQLITE_ROW; status = sqlite3_step(statement))
      writeRow(out, columns, [&](int column) {
        const auto *text = reinterpret_cast<const char *>(sqlite3_column_text(statement, column));
        return StringRef(text, sqlite3_column_bytes(statement, column));
      });
    out.flush();
    return status == SQLITE_DONE;
  }

  Error lastError() const {
    if (hasSurplus)
      return failure("cannot tell where a statement ends; give it a step of its own");
    return failure(sqlite3_errmsg(database) + Twine(sqlite3_errcode(database) == SQLITE_AUTH
                                                        ? ": a step may open no other file"
                                                        : ""));
  }

  sqlite3 *database = nullptr;
  Columns columnsRead;
  bool hasSurplus = false;
};

} // namespace

const StringRef clientName = "SQLite";

Error runClient(const ClientJob &job, raw_ostream &out) {
  return runScript<Connection>(job, SqlDialect::Sqlite, out);
}

} // namespace dialc
