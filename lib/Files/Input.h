// From a path, or bytes, to UTF-8 text.
#pragma once

#include "Basic/Diagnostic.h"
#include "Basic/Failure.h"

namespace dialc {

struct Input {
  Source source;
  /// An `encoding` or `limit` error. The text is then good only for showing where it is.
  Diagnostics faults;
};

/// `-` is standard input.
Expected<Input> readInput(StringRef path);

/// Decodes as the byte-order mark or the XML declaration says, and else as UTF-8.
Input decodeInput(Source bytes);

/// For text that is UTF-8 whatever it declares, such as a string from JSON.
Input checkedInput(Source source);

/// Nothing if the encoding lacks one of the characters.
std::optional<std::string> encode(StringRef text, const std::string &encoding);

} // namespace dialc
