// From a path to UTF-8 text.
#pragma once

#include "Files/Transcoding.h"

namespace dialc {

/// `-` is standard input.
Expected<Input> readInput(StringRef path);

/// For a file of settings, where a fault of encoding is an error.
Expected<Source> readText(StringRef path);

} // namespace dialc
