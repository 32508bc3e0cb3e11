// Runs a step's SQL on PostgreSQL, one statement at a time, and cancels it when the step is
// stopped.
#include "Basic/JsonWriter.h"
#include "SqlClient.h"

#include <csignal>
#include <libpq-fe.h>
#include <poll.h>

namespace dialc {
namespace {

using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

volatile std::sig_atomic_t stopAsked = 0;

class Connection final : public SqlConnection {
public:
  Error open(const std::string &database) override {
    // Later keywords override what the first expands to.
    const char *keywords[] = {"dbname", "client_encoding", "fallback_application_name", nullptr};
    const char *values[] = {database.c_str(), "UTF8", "dialc", nullptr};
    // libpq's message about a malformed string would quote it, with its password.
    std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> parsed(
        PQconninfoParse(database.c_str(), nullptr), PQconninfoFree);
    if (!parsed)
      return failure("--db is no valid connection string or URL");
    connection.reset(PQconnectdbParams(keywords, values, 1));
    if (PQstatus(get()) != CONNECTION_OK)
      return lastError();
    // So that the server also ends the statement if this program is killed outright.
    constexpr int firstWithCheck = 140000;
    if (PQserverVersion(get()) >= firstWithCheck)
      PQclear(PQexec(get(), "SET client_connection_check_interval = 100"));
    PQsetErrorVerbosity(get(), PQERRORS_TERSE);
    for (int number : {SIGTERM, SIGINT, SIGHUP})
      std::signal(number, [](int) { stopAsked = 1; });
    return Error::success();
  }

  Error run(const SqlStatement &statement, Rows &rows) override {
    std::vector<const char *> parameters;
    parameters.reserve(statement.parameters.size());
    for (const std::string &parameter : statement.parameters)
      parameters.push_back(parameter.c_str());
    if (stopAsked)
      return failure("the step was stopped");
    if (PQsendQueryParams(get(), statement.text.c_str(), parameters.size(), nullptr,
                          parameters.data(), nullptr, nullptr, 0) == 0)
      return lastError();
    PQsetSingleRowMode(get());
    for (bool isFirst = true; Result result = nextResult(); isFirst = false) {
      ExecStatusType status = PQresultStatus(result.get());
      if (status == PGRES_SINGLE_TUPLE || status == PGRES_TUPLES_OK)
        addRows(result.get(), isFirst, rows);
      else if (status == PGRES_COPY_OUT && !stopAsked)
        copyOut(rows);
      else if (status != PGRES_COMMAND_OK)
        return errorOf(result.get());
      if (statement.changesRows && status != PGRES_SINGLE_TUPLE)
        rows.changed.push_back(std::strtoll(PQcmdTuples(result.get()), nullptr, 10));
    }
    return PQstatus(get()) == CONNECTION_OK ? Error::success() : lastError();
  }

  bool inTransaction() const override { return PQtransactionStatus(get()) != PQTRANS_IDLE; }

private:
  PGconn *get() const { return connection.get(); }
  Error lastError() const { return failure(PQerrorMessage(get())); }

  /// The other fields of an error quote pieces of the statement and of rows, which may be secret.
  Error errorOf(const PGresult *result) const {
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    const char *hint = PQresultErrorField(result, PG_DIAG_MESSAGE_HINT);
    return message ? failure(message + (hint ? "\n" + std::string(hint) : "")) : lastError();
  }

  /// Waits until a result can be read. A cancel that comes before the statement has begun is lost,
  /// so it is sent again and again.
  void await() {
    constexpr int intervalMilliseconds = 100;
    while (PQisBusy(get()) != 0) {
      if (stopAsked) {
        std::array<char, 256> message{};
        std::unique_ptr<PGcancel, decltype(&PQfreeCancel)> cancel(PQgetCancel(get()), PQfreeCancel);
        PQcancel(cancel.get(), message.data(), message.size());
      }
      pollfd socket{PQsocket(get()), POLLIN, 0};
      poll(&socket, 1, intervalMilliseconds);
      if (PQconsumeInput(get()) == 0)
        return;
    }
  }

  Result nextResult() {
    await();
    return {PQgetResult(get()), PQclear};
  }

  static void addRows(const PGresult *result, bool isFirst, Rows &rows) {
    int columns = PQnfields(result);
    if (isFirst && columns > 0) {
      std::vector<std::string> names;
      std::vector<int64_t> types;
      for (int column = 0; column < columns; ++column) {
        names.emplace_back(PQfname(result, column));
        types.push_back(PQftype(result, column));
      }
      rows.startQuery(std::move(names), std::move(types));
    }
    for (int row = 0; row < PQntuples(result) && columns > 0; ++row) {
      std::vector<std::string> cells;
      cells.reserve(columns);
      for (int column = 0; column < columns; ++column)
        cells.push_back(PQgetisnull(result, row, column) != 0
                            ? "null"
                            : jsonString(PQgetvalue(result, row, column)));
      rows.add(std::move(cells));
    }
  }

  /// All that `COPY … TO STDOUT` writes is one cell.
  void copyOut(Rows &rows) {
    std::string text;
    char *line = nullptr;
    for (int size = 0; !stopAsked && (size = PQgetCopyData(get(), &line, 0)) > 0; PQfreemem(line))
      text.append(line, text.size() <= Rows::capacity ? size : 0);
    rows.startQuery({"copy"});
    rows.add({jsonString(text)});
  }

  std::unique_ptr<PGconn, decltype(&PQfinish)> connection{nullptr, PQfinish};
};

} // namespace

constexpr StringRef clientName = "PostgreSQL";

Error runClient(const JsonValue &job, raw_ostream &out) {
  Connection connection;
  return runStatements(job, connection, out);
}

} // namespace dialc
