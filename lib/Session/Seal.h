// The frame of what a host stores as a string: its format, its version and a checksum.
#pragma once

#include "Basic/Failure.h"

namespace dialc {

/// `noun` is "turn" or "conversation", and `content` a JSON object.
std::string seal(StringRef noun, StringRef content);

/// The content, as a view of `saved`.
Expected<StringRef> unseal(StringRef noun, StringRef saved);

} // namespace dialc
