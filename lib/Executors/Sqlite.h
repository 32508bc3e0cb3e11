// Runs a step's SQL on one SQLite file, and lets it touch no other.
#pragma once

#include "Basic/Failure.h"

namespace dialc {

/// dialc starts itself with this command, a database and a script, so that a query can be stopped
/// like any other step.
constexpr StringRef sqliteCommand = "sqlite-step";

/// Stops at the first error. Rows go to `out` with tabs between their values, under their column
/// names. `:name` is bound to a key of `contextJson`.
Error runSqlite(const std::string &database, StringRef sql, StringRef contextJson,
                raw_ostream &out);

} // namespace dialc
