#include "Files/LineReader.h"

#include "Basic/Source.h"

#include "llvm/Support/FileSystem.h"

#include <fcntl.h>
#include <poll.h>

namespace dialc {
namespace {

constexpr size_t chunkBytes = 1 << 20;
constexpr size_t batchBytes = 2 << 20;

} // namespace

LineReader::LineReader(int descriptor) : descriptor(descriptor) {
  // With a larger pipe the writer goes on while a batch is checked. It is no matter if this fails.
  fcntl(descriptor, F_SETPIPE_SZ, chunkBytes);
}

bool LineReader::isReady() const {
  pollfd request{descriptor, POLLIN};
  return poll(&request, 1, 0) > 0;
}

Error LineReader::read(std::vector<StringRef> &lines) {
  buffer.erase(buffer.begin(), buffer.begin() + std::exchange(consumed, 0));
  while (!ended && (consumed == 0 || (buffer.size() < batchBytes && isReady()))) {
    size_t size = std::min(buffer.size(), maxSourceBytes + 1);
    buffer.resize_for_overwrite(size + chunkBytes);
    size_t count = 0;
    if (Error error = llvm::sys::fs::readNativeFile(descriptor, {buffer.data() + size, chunkBytes})
                          .moveInto(count))
      return error;
    buffer.truncate(size + count);
    ended = count == 0;
    if (size_t last = StringRef(buffer.data() + size, count).rfind('\n'); last != npos)
      consumed = size + last + 1;
  }
  if (ended)
    consumed = buffer.size();
  lines.clear();
  for (StringRef rest(buffer.data(), consumed); !rest.empty();)
    std::tie(lines.emplace_back(), rest) = rest.split('\n');
  return Error::success();
}

} // namespace dialc
