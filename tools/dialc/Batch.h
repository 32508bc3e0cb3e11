// Does the same to many files on all cores, with the same output as on one.
#pragma once

#include "InputFlags.h"

namespace dialc {

struct Stream {
  raw_ostream &out;
  /// Stands between the texts of two files.
  StringRef separator;
  bool used = false;
};

/// What the work on a file has to say.
struct FileResult {
  Totals totals;
  /// One for each of the streams.
  SmallVector<std::string, 2> texts;
};

struct BatchResult {
  Totals totals;
  /// Some file or folder could not be read or written.
  bool hadIoError = false;

  Exit exit(const InputFlags &input) const {
    return hadIoError ? Exit::Error : (input.fails(totals) ? Exit::Faults : Exit::Success);
  }
};

/// Calls `work` with the index of each file. An error is printed, and does not stop the others.
BatchResult forEachFile(const FoundFiles &files, unsigned jobs,
                        llvm::MutableArrayRef<Stream> streams,
                        function_ref<Error(size_t, FileResult &)> work);

} // namespace dialc
