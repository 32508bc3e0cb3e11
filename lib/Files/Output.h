// Writes results whole or not at all.
#pragma once

#include "Basic/Failure.h"

namespace dialc {

enum class Readers : uint8_t {
  /// A new file's mode is the umask's, and an old one keeps its own.
  Usual,
  /// Mode 600, for what may hold a command's output.
  OwnerOnly,
};

/// `-` is standard output. A regular file is replaced in one step once all is written, and keeps
/// its mode, its owner and the links to it. A full disk or a closed pipe is an error.
Error writeOutput(StringRef path, function_ref<void(raw_ostream &)> write,
                  Readers readers = Readers::Usual);

/// If `write` fails, a file is left as it was.
Error writeOutputOrFail(StringRef path, function_ref<Error(raw_ostream &)> write);

/// Writes straight to the file, for a reader that follows it as it grows.
Error streamOutput(StringRef path, function_ref<Error(raw_ostream &)> write,
                   Readers readers = Readers::Usual);

/// Whether writeOutput could replace the file. Nothing is changed.
Error checkWritable(StringRef path);

/// Whether a write to the stream that one of these gave has failed.
bool hasFailed(raw_ostream &output);

/// Whether the descriptor is a terminal that takes escape codes.
bool isCapableTerminal(int descriptor);

/// Whether it is one, and NO_COLOR is not set.
bool wantsColour(int descriptor);

} // namespace dialc
