// What the two database clients share: they run the statements that dialc has bound, in order.
#pragma once

#include "Client.h"
#include "Commands/Sql/Binding.h"

namespace dialc {

class SqlConnection {
public:
  virtual Error open(const std::string &database) = 0;
  virtual Error run(const SqlStatement &statement, Rows &rows) = 0;
  virtual bool inTransaction() const = 0;

protected:
  ~SqlConnection() = default;
};

/// Stops at the first error. Closing the connection rolls an open transaction back.
Error runStatements(const JsonValue &job, SqlConnection &connection, raw_ostream &out);

} // namespace dialc
