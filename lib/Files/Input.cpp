#include "Files/Input.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <unistd.h>

namespace dialc {
namespace {

namespace fs = llvm::sys::fs;

/// Stops soon after the limit, since a pipe or a device may never end.
Error readStream(fs::file_t file, Source &source) {
  constexpr size_t pipeBytes = 1 << 16;
  auto bytes = std::make_shared<SmallVector<char, 0>>();
  // Doubled twelve times, this is just past the limit.
  bytes->reserve((maxSourceBytes >> 12) + 1);
  for (size_t count = 1; count > 0 && bytes->size() <= maxSourceBytes;) {
    size_t size = bytes->size();
    bytes->resize_for_overwrite(std::clamp(bytes->capacity(), size + 1, size + pipeBytes));
    if (Error error =
            fs::readNativeFile(file, {bytes->data() + size, bytes->size() - size}).moveInto(count))
      return error;
    bytes->truncate(size + count);
  }
  source.text = {bytes->data(), bytes->size()};
  source.storage = std::move(bytes);
  return Error::success();
}

Expected<Input> readOpenFile(fs::file_t file, Source source) {
  fs::file_status status;
  if (std::error_code error = fs::status(file, status))
    return llvm::errorCodeToError(error);
  // Standard input may have been read in part, and files in /proc claim to be empty.
  if (fs::is_regular_file(status) && status.getSize() > 0 &&
      (file != STDIN_FILENO || lseek(file, 0, SEEK_CUR) == 0)) {
    if (status.getSize() > maxSourceBytes)
      return oversizedInput(std::move(source.name));
    auto buffer = llvm::MemoryBuffer::getOpenFile(file, "", status.getSize(), false);
    if (!buffer)
      return llvm::errorCodeToError(buffer.getError());
    source.text = (*buffer)->getBuffer();
    source.storage = std::move(*buffer);
  } else if (Error error = readStream(file, source)) {
    return error;
  }
  return source.text.size() > maxSourceBytes ? oversizedInput(std::move(source.name))
                                             : decodeInput(std::move(source));
}

Expected<Input> readPath(StringRef path) {
  if (path == "-")
    return readOpenFile(fs::getStdinHandle(), {.name = "<stdin>"});
  Expected<fs::file_t> file = fs::openNativeFileForRead(path);
  if (!file)
    return file.takeError();
  // LLVM's closeFile would block and unblock every signal, at two more system calls a file.
  auto closer = llvm::make_scope_exit([&] { ::close(*file); });
  Source source{.name = path.str()};
  // Nearly every file is read whole by this call, which spares one for its size. It fails on a
  // pipe.
  std::array<char, 1 << 14> start;
  ssize_t count = pread(*file, start.data(), start.size(), 0);
  if (count < 0 || static_cast<size_t>(count) == start.size())
    return readOpenFile(*file, std::move(source));
  source.hold({start.data(), static_cast<size_t>(count)});
  return decodeInput(std::move(source));
}

} // namespace

Expected<Input> readInput(StringRef path) {
  Expected<Input> input = readPath(path);
  if (!input)
    return failure("cannot read '" + path + "': " + llvm::toString(input.takeError()));
  return input;
}

} // namespace dialc
