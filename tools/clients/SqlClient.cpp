#include "SqlClient.h"

#include "llvm/Support/raw_ostream.h"

namespace dialc {

Error runStatements(const JsonValue &job, SqlConnection &connection, raw_ostream &out) {
  const JsonValue *statements = job.find("statements");
  const char *rowsPath = std::getenv(rowsFileVariable.str().c_str());
  if (!statements || !rowsPath)
    return failure("only 'dialc run' starts this program");
  if (statements->isString())
    return failure(statements->string);
  if (Error error = connection.open(job.stringAt("database").str()))
    return error;
  Rows rows;
  for (const JsonValue &each : statements->members) {
    SqlStatement statement{each.stringAt("text").str(), {}, isTrue(each.find("counts"))};
    if (const JsonValue *parameters = each.find("parameters"))
      for (const JsonValue &parameter : parameters->members)
        statement.parameters.push_back(parameter.string.str());
    if (Error error = connection.run(statement, rows))
      return failure(each.stringAt("label") + llvm::toString(std::move(error)));
  }
  if (connection.inTransaction())
    return failure("the step left a transaction open, so it was rolled back; end it with COMMIT");
  out << rows.describe();
  return llvm::writeToOutput(rowsPath, [&](raw_ostream &file) {
    file << rows.toJson();
    return Error::success();
  });
}

} // namespace dialc
