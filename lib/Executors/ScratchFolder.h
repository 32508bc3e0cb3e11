// A private temporary folder for the files of steps.
#pragma once

#include "Executors/Spawn.h"

#include <memory>

namespace dialc {

/// The path of a file, which is deleted with its last owner.
using ScratchFile = std::shared_ptr<const std::string>;

/// The folder is made on first use. A small process removes the folder if dialc is killed.
class ScratchFolder {
public:
  explicit ScratchFolder(std::string path) : path(std::move(path)) {}
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;
  ~ScratchFolder() { remove(); }

  /// The file's name ends in `name`.
  Expected<ScratchFile> write(StringRef name, StringRef content);
  void remove();

private:
  Error make();

  std::string path;
  size_t fileCount = 0;
  /// Not 0 while the folder exists. It acts when `cleanerPipe` closes.
  pid_t cleaner = 0;
  Descriptor cleanerPipe;
};

} // namespace dialc
