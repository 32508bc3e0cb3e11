#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

namespace dialc {
namespace {

constexpr llvm::UTF32 invalidByte = 0xFFFFFFFF;

/// Calls `visit` with the bytes and the code point of each character.
template <typename Visit> void forEachCharacter(StringRef text, Visit visit) {
  while (!text.empty()) {
    const llvm::UTF8 *next = text.bytes_begin();
    llvm::UTF32 point = *next;
    size_t size = 1;
    if (point >= 0x80) {
      if (llvm::convertUTF8Sequence(&next, text.bytes_end(), &point, llvm::strictConversion) ==
          llvm::conversionOK)
        size = next - text.bytes_begin();
      else
        point = invalidByte;
    }
    visit(text.take_front(size), point);
    text = text.drop_front(size);
  }
}

bool misleadsTerminal(llvm::UTF32 point) {
  auto within = [&](llvm::UTF32 first, llvm::UTF32 last) {
    return first <= point && point <= last;
  };
  bool control = point < 0x20 || within(0x7F, 0x9F);
  bool reorders = point == 0x61C || within(0x200E, 0x200F) || within(0x2028, 0x202E);
  bool hidden = point == 0x200B || within(0x2060, 0x2069) || point == 0xFEFF ||
                within(0xE0000, 0xE007F);
  return control || reorders || hidden;
}

} // namespace

StringRef characterAt(StringRef text, size_t at) {
  size_t end = at + 1;
  while (end < text.size() && end < at + 4 && isContinuationByte(text[end]))
    ++end;
  return text.slice(at, end);
}

std::string shorten(StringRef text, size_t limit) {
  size_t end = 0;
  for (size_t count = 0; count < limit && end < text.size(); ++count)
    end += characterAt(text, end).size();
  return end == text.size() ? text.str() : text.take_front(end).str() + "…";
}

std::string quote(StringRef text) { return "'" + shorten(text, 80) + "'"; }

std::string listOf(ArrayRef<std::string> items, StringRef conjunction) {
  if (items.size() < 2)
    return llvm::join(items, "");
  return (llvm::join(items.drop_back(), ", ") + " " + conjunction + " " + items.back()).str();
}

std::string countOf(size_t count, StringRef noun) {
  return (Twine(count) + " " + noun + (count == 1 ? "" : "s")).str();
}

std::string printable(StringRef text) {
  std::string shown;
  shown.reserve(text.size());
  forEachCharacter(text, [&](StringRef bytes, llvm::UTF32 point) {
    if (point == invalidByte) {
      shown += "<" + llvm::toHex(bytes) + ">";
    } else if (misleadsTerminal(point)) {
      std::string digits = llvm::utohexstr(point);
      shown += "<U+" + std::string(4 - std::min<size_t>(4, digits.size()), '0') + digits + ">";
    } else {
      shown += bytes;
    }
  });
  return shown;
}

size_t displayWidth(StringRef text) {
  size_t total = 0;
  forEachCharacter(text, [&](StringRef bytes, llvm::UTF32 point) {
    // LLVM 14's tables give emoji one column or none; terminals give them two.
    bool emoji = point >= 0x1F300 && point <= 0x1FAFF;
    int width = point < 0x80 ? 1 : llvm::sys::unicode::columnWidthUTF8(bytes);
    total += emoji ? 2 : (width < 0 ? 1 : width);
  });
  return total;
}

} // namespace dialc
