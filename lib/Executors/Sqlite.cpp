#include "Executors/Sqlite.h"

#include "Basic/Text.h"
#include "IR/ContextKeys.h"
#include "Syntax/Json.h"

#include <sqlite3.h>

namespace dialc {
namespace {

int authorize(void *, int action, const char *first, const char *, const char *, const char *) {
  // VACUUM attaches a temporary database with no name. An expression as the name comes as null.
  bool opensFile = action == SQLITE_ATTACH && (!first || *first != '\0');
  bool movesFiles =
      action == SQLITE_PRAGMA && StringRef(first).endswith_insensitive("_store_directory");
  return opensFile || movesFiles ? SQLITE_DENY : SQLITE_OK;
}

Error bindParameters(sqlite3_stmt *statement, const JsonValue &context) {
  for (int index = 1; index <= sqlite3_bind_parameter_count(statement); ++index) {
    StringRef name = sqlite3_bind_parameter_name(statement, index);
    const JsonValue *value = context.find(name.substr(1));
    for (const JsonValue &member : context.members)
      if (!value && !name.empty() && variableFor(member.key) == variableFor(name.substr(1)))
        value = &member;
    if (!value)
      return failure("no context key gives the parameter " + quote(name.empty() ? "?" : name) +
                     " a value");
    int64_t integer = 0;
    double real = 0;
    if (value->kind == JsonValue::Kind::Boolean)
      sqlite3_bind_int(statement, index, value->written == "true" ? 1 : 0);
    else if (!value->written.getAsInteger(10, integer))
      sqlite3_bind_int64(statement, index, integer);
    else if (value->kind == JsonValue::Kind::Number && !value->written.getAsDouble(real))
      sqlite3_bind_double(statement, index, real);
    else if (value->kind != JsonValue::Kind::Null)
      sqlite3_bind_text64(statement, index, value->text().data(), value->text().size(),
                          SQLITE_STATIC, SQLITE_UTF8);
  }
  return Error::success();
}

/// Returns whether the statement ran to its end.
bool writeRows(sqlite3_stmt *statement, raw_ostream &out) {
  auto writeRow = [&](function_ref<StringRef(int)> cell) {
    for (int column = 0; column < sqlite3_column_count(statement); ++column)
      out << (column == 0 ? "" : "\t") << cell(column);
    out << '\n';
  };
  int status = sqlite3_step(statement);
  if (status == SQLITE_ROW)
    writeRow([&](int column) { return sqlite3_column_name(statement, column); });
  for (; status == SQLITE_ROW; status = sqlite3_step(statement))
    writeRow([&](int column) {
      const auto *text = reinterpret_cast<const char *>(sqlite3_column_text(statement, column));
      return StringRef(text, sqlite3_column_bytes(statement, column));
    });
  out.flush();
  return status == SQLITE_DONE;
}

} // namespace

Error runSqlite(const std::string &database, StringRef sql, StringRef contextJson,
                raw_ostream &out) {
  JsonValue context;
  readJson(contextJson, 1, context, nullptr, maxJsonDepth + 2);
  sqlite3 *opened = nullptr;
  int status = sqlite3_open_v2(database.c_str(), &opened,
                               SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> connection(opened, sqlite3_close);
  auto sqlError = [&] {
    return failure(sqlite3_errmsg(opened) + Twine(sqlite3_errcode(opened) == SQLITE_AUTH
                                                      ? ": a step may open no other file"
                                                      : ""));
  };
  if (status != SQLITE_OK)
    return sqlError();
  // Steps run side by side, so one may have to wait for another's lock.
  sqlite3_busy_timeout(opened, 60'000);
  sqlite3_set_authorizer(opened, authorize, nullptr);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, 0, nullptr);
  sqlite3_enable_load_extension(opened, 0);

  std::string text = sql.str();
  for (const char *rest = text.c_str(); *rest != '\0';) {
    sqlite3_stmt *prepared = nullptr;
    if (sqlite3_prepare_v2(opened, rest, -1, &prepared, &rest) != SQLITE_OK)
      return sqlError();
    std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> statement(prepared,
                                                                         sqlite3_finalize);
    if (!statement)
      continue;
    if (Error error = bindParameters(prepared, context))
      return error;
    if (!writeRows(prepared, out))
      return sqlError();
  }
  if (sqlite3_get_autocommit(opened) == 0)
    return failure("the step left a transaction open, so it was rolled back; end it with COMMIT");
  return Error::success();
}

} // namespace dialc
