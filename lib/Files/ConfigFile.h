// Finds and reads .dialc.toml.
#pragma once

#include "Files/Input.h"
#include "Frontend/Config.h"

namespace dialc {

/// For a file of settings, where a fault of encoding is an error.
Expected<Source> readText(StringRef path);

/// The nearest .dialc.toml at or above the folder; empty if there is none.
std::string findConfig(StringRef folder = ".");

/// `read` gives the file, and each that it names.
Error loadConfig(StringRef path, Config &config, TextReader read = readText);

/// Adds to the description of the host.
Error addActionFiles(ArrayRef<std::string> paths, Config &config, TextReader read = readText);

} // namespace dialc
