// Finds and reads .dialc.toml.
#pragma once

#include "Frontend/Config.h"

namespace dialc {

/// The nearest .dialc.toml at or above the folder; empty if there is none.
std::string findConfig(StringRef folder = ".");

Error loadConfig(StringRef path, Config &config);

} // namespace dialc
