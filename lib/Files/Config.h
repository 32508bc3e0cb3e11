// Reads .dialc.toml and catalogs into the settings.
#pragma once

#include "Frontend/Settings.h"

namespace dialc {

/// The nearest .dialc.toml at or above the working folder; empty if there is none.
std::string findConfig();

/// An error names its place in the file.
Error loadConfig(StringRef path, Settings &settings);
Error loadCatalog(StringRef path, Settings &settings);

/// No severity turns the code off.
Error setSeverity(StringRef code, std::optional<Severity> severity, Settings &settings);

} // namespace dialc
