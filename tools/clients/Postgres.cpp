// Runs a step's SQL on PostgreSQL, one statement at a time, and cancels it when the step is
// stopped.
#include "Client.h"
#include "PostgresRequest.h"

#include <csignal>
#include <libpq-fe.h>
#include <poll.h>

namespace dialc {
namespace {

using Kind = SqlValue::Kind;
using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

volatile std::sig_atomic_t stopAsked = 0;

/// The character that the error is at; 0 if it has none.
size_t positionOf(const PGresult *error) {
  size_t position = 0;
  return StringRef(PQresultErrorField(error, PG_DIAG_STATEMENT_POSITION)).getAsInteger(10, position)
             ? 0
             : position;
}

class Connection {
public:
  Error open(const std::string &database) {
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
      execute("SET client_connection_check_interval = 100");
    for (int number : {SIGTERM, SIGINT, SIGHUP})
      std::signal(number, [](int) { stopAsked = 1; });
    return Error::success();
  }

  Error run(const SqlStatement &statement, raw_ostream &out) {
    auto escape = [&](const SqlValue &value) { return literal(value); };
    PostgresRequest request(statement, escape);
    if (!statement.tokens.front().isOneOf(
            {"select", "insert", "update", "delete", "merge", "with", "values", "("}))
      request.writeOut(PostgresRequest::Literals::All);
    for (bool goesOn = !request.parameters.empty(); goesOn && !stopAsked;) {
      Result rejection = probeForError(request);
      goesOn = rejection && request.relax(PQresultErrorField(rejection.get(), PG_DIAG_SQLSTATE),
                                          positionOf(rejection.get()));
    }
    if (!statement.values.empty() &&
        StringRef(PQparameterStatus(get(), "standard_conforming_strings")) != "on")
      return failure("values can be bound only while standard_conforming_strings is on");
    if (!problem.empty() || stopAsked)
      return failure(stopAsked ? "the step was stopped" : problem);
    if (PQsendQueryParams(get(), request.text.c_str(), request.parameters.size(),
                          request.types.data(), request.parameters.data(), nullptr, nullptr,
                          0) == 0)
      return lastError();
    PQsetSingleRowMode(get());
    return writeResults(out);
  }

  bool inTransaction() const { return PQtransactionStatus(get()) != PQTRANS_IDLE; }

private:
  PGconn *get() const { return connection.get(); }
  Error lastError() const { return failure(PQerrorMessage(get())); }

  std::string literal(const SqlValue &value) {
    if (value.kind != Kind::Text && value.kind != Kind::Identifier)
      return value.text;
    constexpr size_t longestName = 63;
    if (value.kind == Kind::Identifier && value.text.size() > longestName)
      problem = "a value has more than the 63 bytes of a name, and would be cut";
    auto escape = value.kind == Kind::Text ? PQescapeLiteral : PQescapeIdentifier;
    std::unique_ptr<char, decltype(&PQfreemem)> escaped(
        escape(get(), value.text.data(), value.text.size()), PQfreemem);
    if (!escaped)
      problem = PQerrorMessage(get());
    return escaped ? escaped.get() : "";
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

  /// Reads the results of a command that gives no rows. Null if it succeeded.
  Result takeError() {
    Result error(nullptr, PQclear);
    while (Result result = nextResult())
      if (PQresultStatus(result.get()) != PGRES_COMMAND_OK)
        error = std::move(result);
    return error;
  }

  bool execute(const char *command) { return PQsendQuery(get(), command) != 0 && !takeError(); }

  /// Asks the server, without running the statement or spoiling an open transaction.
  Result probeForError(const PostgresRequest &request) {
    bool guarded = inTransaction() && execute("SAVEPOINT dialc_probe");
    bool sent = PQsendPrepare(get(), "", request.text.c_str(), request.types.size(),
                              request.types.data()) != 0;
    // libpq itself refuses more than 65,535 parameters.
    Result rejection =
        sent ? takeError() : Result(PQmakeEmptyPGresult(get(), PGRES_FATAL_ERROR), PQclear);
    if (guarded)
      execute("ROLLBACK TO dialc_probe; RELEASE dialc_probe");
    return rejection;
  }

  void copyOut(raw_ostream &out) {
    char *line = nullptr;
    for (int size = 0; !stopAsked && (size = PQgetCopyData(get(), &line, 0)) > 0; PQfreemem(line))
      out << StringRef(line, size);
  }

  Error writeResults(raw_ostream &out) {
    bool namedColumns = false;
    while (Result owned = nextResult()) {
      PGresult *result = owned.get();
      ExecStatusType status = PQresultStatus(result);
      if (status == PGRES_SINGLE_TUPLE || status == PGRES_TUPLES_OK) {
        if (!std::exchange(namedColumns, true) && PQntuples(result) > 0)
          writeRow(out, PQnfields(result), [&](int column) { return PQfname(result, column); });
        for (int row = 0; row < PQntuples(result); ++row)
          writeRow(out, PQnfields(result),
                   [&](int column) { return PQgetvalue(result, row, column); });
      } else if (status == PGRES_COPY_OUT && !stopAsked) {
        copyOut(out);
        namedColumns = true;
      } else if (status == PGRES_COPY_IN) {
        PQputCopyEnd(get(), "a step has no input; use INSERT");
      } else if (status != PGRES_COMMAND_OK) {
        return failure(PQresultErrorMessage(result));
      } else if (!namedColumns) {
        out << PQcmdStatus(result) << '\n';
      }
    }
    out.flush();
    return PQstatus(get()) == CONNECTION_OK ? Error::success() : lastError();
  }

  std::unique_ptr<PGconn, decltype(&PQfinish)> connection{nullptr, PQfinish};
  /// Why a value could not be escaped.
  std::string problem;
};

} // namespace

const StringRef clientName = "PostgreSQL";

Error runClient(const ClientJob &job, raw_ostream &out) {
  return runScript<Connection>(job, SqlDialect::Postgres, out);
}

} // namespace dialc
