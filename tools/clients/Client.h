// A client runs one step. It reads the step as JSON on standard input, so that no secret is in its
// arguments; writes the result to standard output; and exits with 1 if the step failed.
#pragma once

#include "Commands/Command.h"

namespace dialc {

struct ClientJob {
  BoundCommand command;
  /// A SQLite file, or how to connect to PostgreSQL.
  std::string database;
};

/// Each client defines these two. The name comes before its messages.
extern const StringRef clientName;
Error runClient(const ClientJob &job, raw_ostream &out);

} // namespace dialc
