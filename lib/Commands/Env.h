// The languages that a step's command can be in.
#pragma once

#include "Basic/LLVM.h"

#include <cstdint>

namespace dialc {

enum class Env : uint8_t { Shell, Python, Sql, Http, Other };

/// A built-in env by any of its names, such as `bash` or `postgres`; or else Other.
Env envNamed(StringRef name);

/// The main name of a built-in env: "shell" for `bash`. Any other name stays as it is.
StringRef mainEnvName(StringRef name);

} // namespace dialc
