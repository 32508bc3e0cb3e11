// Between a file's bytes and UTF-8 text.
#pragma once

#include "Basic/Failure.h"
#include "Frontend/Input.h"

namespace dialc {

/// Decodes as the byte-order mark or the XML declaration says, and else as UTF-8.
Input decodeInput(Source bytes);

/// The bytes of a file that holds `text` and is saved as `encoding` says, with its byte-order mark.
/// Where an encoding can spell a character in two ways, each keeps the spelling that it had.
Expected<std::string> encodeFile(StringRef text, const Encoding &encoding);

/// Nothing if the encoding lacks one of the characters.
std::optional<std::string> encode(StringRef text, const std::string &encoding);

} // namespace dialc
