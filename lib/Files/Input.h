// From a path, or bytes, to UTF-8 text.
#pragma once

#include "Basic/Failure.h"
#include "Frontend/Input.h"

namespace dialc {

/// `-` is standard input.
Expected<Input> readInput(StringRef path);

/// For a file of settings, where a fault of encoding is an error.
Expected<Source> readText(StringRef path);

/// Decodes as the byte-order mark or the XML declaration says, and else as UTF-8.
Input decodeInput(Source bytes);

/// Nothing if the encoding lacks one of the characters.
std::optional<std::string> encode(StringRef text, const std::string &encoding);

} // namespace dialc
