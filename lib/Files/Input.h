// From a path to UTF-8 text.
#pragma once

#include "Files/Transcoding.h"

namespace dialc {

/// `-` is standard input.
Expected<Input> readInput(StringRef path);

} // namespace dialc
