#include "Lsp/Protocol/Framing.h"

#include "Basic/Source.h"
#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace dialc::lsp {
namespace {

constexpr StringRef lengthHeader = "content-length:";
/// The largest source, with room for its escapes.
constexpr size_t maxMessageBytes = 4 * maxSourceBytes;
constexpr size_t longestHeader = 4096;

bool isHeader(StringRef line) {
  auto [name, value] = line.split(':');
  return !name.empty() && !value.empty() &&
         llvm::all_of(name, [](char c) { return c == '-' || llvm::isAlnum(c); });
}

} // namespace

void Unframer::append(StringRef bytes) {
  buffer.erase(0, std::exchange(consumed, 0));
  buffer += bytes;
}

Error Unframer::readHeader(StringRef line) {
  // Content that was longer than its header said runs into the next header.
  size_t lengthAt = line.find_insensitive(lengthHeader);
  bool wasSkipping = isSkipping;
  if (lengthAt != npos) {
    size_t size = 0;
    isSkipping = trimBlanks(line.substr(lengthAt + lengthHeader.size())).getAsInteger(10, size) ||
                 size > maxMessageBytes;
    length = isSkipping ? std::nullopt : std::optional(size);
    if (isSkipping)
      return failure("Content-Length is no number of bytes that the server takes");
  }
  if (lengthAt == npos ? isHeader(line) : lengthAt == 0) {
    isInHeaders = true;
    if (size_t at = line.find_insensitive("charset="); at != npos) {
      std::string charset = line.substr(at).split('=').second.trim("\" ;").lower();
      isUtf8 = charset == "utf-8" || charset == "utf8";
    }
    return Error::success();
  }
  isSkipping = !length;
  return wasSkipping ? Error::success() : failure("expected a header, such as Content-Length");
}

std::optional<Expected<std::string>> Unframer::next() {
  while (!isInContent) {
    size_t end = buffer.find('\n', consumed);
    if (end == npos) {
      consumed = std::max(consumed + longestHeader, buffer.size()) - longestHeader;
      return std::nullopt;
    }
    StringRef line = trimBlanks(StringRef(buffer).slice(std::exchange(consumed, end + 1), end));
    if (!line.empty()) {
      if (Error error = readHeader(line))
        return error;
      continue;
    }
    isInContent = length.has_value();
    if (std::exchange(isInHeaders, false) && !length && !std::exchange(isSkipping, true))
      return failure("the message has no Content-Length");
  }
  if (buffer.size() - consumed < *length)
    return std::nullopt;
  std::string content = buffer.substr(consumed, *length);
  consumed += content.size();
  length.reset();
  isInContent = false;
  if (!std::exchange(isUtf8, true))
    return failure("the only charset is utf-8");
  return content;
}

void writeFramed(raw_ostream &out, StringRef content) {
  out << "Content-Length: " << content.size() << "\r\n\r\n" << content;
  out.flush();
}

} // namespace dialc::lsp
