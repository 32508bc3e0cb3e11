// The files that a compiler's options name. The library's module has no file system, so that it
// runs in a browser; it asks JavaScript for each.
#include "Files/Input.h"
#include "Files/Paths.h"

#include "llvm/Support/ConvertUTF.h"

#include <cstdlib>

/// Sets `bytes` to what `allocate` gave for the file, or for the reason why it cannot be read.
extern "C" __attribute__((import_module("host"), import_name("read"))) bool
readHostFile(const char *path, size_t pathSize, char **bytes, size_t *size);

namespace dialc {

Expected<Input> readInput(StringRef path) {
  char *bytes = nullptr;
  size_t size = 0;
  bool wasRead = readHostFile(path.data(), path.size(), &bytes, &size);
  std::shared_ptr<char> owner(bytes, std::free);
  Source source{.name = path.str(), .text = {bytes, size}};
  if (!wasRead)
    return failure("cannot read '" + path + "': " + source.text);
  source.storage = owner;
  // iconv's tables would be a tenth of the module, and JSON and TOML name no encoding.
  if (std::string text; llvm::hasUTF16ByteOrderMark({bytes, size}) &&
                        llvm::convertUTF16ToUTF8String(ArrayRef<char>(bytes, size), text))
    source.hold(std::move(text));
  return checkedInput(std::move(source));
}

/// The host knows the working folder, so a relative path stays one.
std::string absolutePath(StringRef path) {
  return (startsWith(path, "/") ? "" : "./") + path.str();
}

} // namespace dialc
