// A client runs one step. It reads the step as JSON on standard input, so that no secret is in its
// arguments; writes the result to standard output; and exits with 1 if the step failed.
#pragma once

#include "Basic/Failure.h"
#include "Syntax/Json.h"

namespace dialc {

/// Each client defines these two. The name comes before its messages.
extern const StringRef clientName;
Error runClient(const JsonValue &job, raw_ostream &out);

} // namespace dialc
