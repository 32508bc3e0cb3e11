#include "Syntax/TextValue.h"

#include "Basic/Text.h"
#include "Syntax/Escapes.h"

#include "llvm/Support/ConvertUTF.h"

#include <optional>

namespace dialc {
namespace {

bool isText(const Item &item) {
  return item.tag == Tag::Text || item.tag == Tag::CData || item.tag == Tag::Value;
}

size_t contentOffset(const Item &piece) {
  return piece.range.begin + (piece.tag == Tag::CData ? StringRef("<![CDATA[").size() : 0);
}

/// Calls `visit(text, offset, fromReference)` with each stretch of plain text and each reference.
template <typename Visit> void forEachRun(StringRef written, size_t offset, Visit visit) {
  size_t done = 0;
  for (size_t at = written.find('&'); at != npos; at = written.find('&', at + 1)) {
    Reference reference = referenceAt(written.substr(at));
    if (reference.size == 0)
      continue;
    visit(written.slice(done, at), offset + done, false);
    char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
    char *end = bytes;
    llvm::ConvertCodePointToUTF8(reference.character, end);
    visit(StringRef(bytes, end - bytes), offset + at, true);
    done = at + reference.size;
  }
  visit(written.substr(done), offset + done, false);
}

template <typename Visit> void forEachRun(const Item &element, Visit visit) {
  for (const Item &piece : element.children()) {
    if (piece.tag == Tag::Text)
      forEachRun(piece.text, piece.range.begin, visit);
    else if (isText(piece))
      visit(piece.text, contentOffset(piece), false);
  }
}

/// The element's only piece of text, if that needs no decoding.
const Item *plainPiece(const Item &element) {
  const Item *only = nullptr;
  for (const Item &piece : element.children()) {
    if (!isText(piece))
      continue;
    if (only)
      return nullptr;
    only = &piece;
  }
  return only && only->tag == Tag::Text && only->text.contains('&') ? nullptr : only;
}

void appendWithLineEnds(std::string &out, StringRef text, char lineEnd) {
  for (size_t at = text.find('\r'); at != npos; at = text.find('\r')) {
    out += text.take_front(at);
    out += lineEnd;
    text = text.drop_front(text.substr(at).startswith("\r\n") ? at + 2 : at + 1);
  }
  out += text;
}

template <typename Visit> void forEachLine(StringRef text, Visit visit) {
  while (!text.empty()) {
    StringRef line = text.take_front(std::min(text.find('\n'), text.size() - 1) + 1);
    text = text.drop_front(line.size());
    visit(line);
  }
}

size_t commonPrefixSize(StringRef a, StringRef b) {
  return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
}

void removeCommonIndentation(std::string &text) {
  std::optional<std::string> common;
  forEachLine(text, [&](StringRef line) {
    size_t indentation = skipBlanks(line, 0);
    if (indentation == line.size())
      return;
    if (common)
      common->resize(commonPrefixSize(*common, line));
    else
      common = line.take_front(indentation).str();
  });
  if (!common || common->empty())
    return;
  char *out = text.data();
  forEachLine(text, [&](StringRef line) {
    line = line.drop_front(commonPrefixSize(*common, line));
    std::memmove(out, line.data(), line.size());
    out += line.size();
  });
  text.resize(out - text.data());
}

// While layout is removed, a blank that came from a reference hides as a byte that UTF-8 never has.
constexpr llvm::StringLiteral blanks = " \t\n\r";
constexpr unsigned char firstHiddenBlank = 0xF8;

} // namespace

std::string decodeAttribute(StringRef written) {
  std::string value;
  forEachRun(written, 0, [&](StringRef run, size_t, bool fromReference) {
    if (fromReference) {
      value += run;
      return;
    }
    size_t from = value.size();
    appendWithLineEnds(value, run, ' ');
    std::replace_if(value.data() + from, value.data() + value.size(), isBlank, ' ');
  });
  return value;
}

StringRef textValue(const Item &element, std::string &buffer) {
  if (const Item *piece = plainPiece(element)) {
    if (piece->tag == Tag::Value)
      return piece->text;
    StringRef trimmed = trimBlanks(piece->text);
    if (!trimmed.contains('\n') && !trimmed.contains('\r'))
      return trimmed;
  }

  buffer.clear();
  bool hidesBlanks = false;
  forEachRun(element, [&](StringRef run, size_t, bool fromReference) {
    if (fromReference && isBlank(run.front())) {
      buffer += static_cast<char>(firstHiddenBlank + blanks.find(run.front()));
      hidesBlanks = true;
    } else {
      appendWithLineEnds(buffer, run, '\n');
    }
  });
  if (StringRef(buffer).take_front(skipBlanks(buffer, 0)).contains('\n'))
    removeCommonIndentation(buffer);
  StringRef value = trimBlanks(buffer);
  if (hidesBlanks)
    for (char &byte : buffer)
      if (static_cast<unsigned char>(byte) >= firstHiddenBlank)
        byte = blanks[static_cast<unsigned char>(byte) - firstHiddenBlank];
  return value;
}

StringRef decodedText(const Item &element, std::string &buffer) {
  if (const Item *piece = plainPiece(element))
    return piece->text;
  buffer.clear();
  forEachRun(element, [&](StringRef run, size_t, bool) { buffer += run; });
  return buffer;
}

size_t sourceOffset(const Item &element, size_t decodedOffset) {
  if (const Item *piece = element.firstChild(Tag::Value))
    return piece->range.begin;
  size_t found = element.nameRange().begin;
  size_t decoded = 0;
  forEachRun(element, [&](StringRef run, size_t offset, bool fromReference) {
    if (decoded <= decodedOffset)
      found = offset + (fromReference ? 0 : std::min(decodedOffset - decoded, run.size()));
    decoded += run.size();
  });
  return found;
}

Range textRange(const Item &element) {
  std::optional<Range> whole;
  for (const Item &piece : element.children()) {
    if (piece.tag == Tag::Value)
      return piece.range;
    if (!isText(piece) || isAllBlank(piece.text))
      continue;
    size_t begin = contentOffset(piece) + skipBlanks(piece.text, 0);
    whole = Range(whole ? whole->begin : begin, begin + trimBlanks(piece.text).size());
  }
  return whole.value_or(element.nameRange());
}

} // namespace dialc
