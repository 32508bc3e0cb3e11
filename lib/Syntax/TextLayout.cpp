#include "Syntax/TextLayout.h"

#include "Basic/Text.h"
#include "Syntax/Escapes.h"

namespace dialc {
namespace {

size_t commonPrefixSize(StringRef a, StringRef b) {
  return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
}

} // namespace

void TextLayout::add(Tag tag, StringRef written, std::string &out) {
  assert(isText(tag));
  if (tag == Tag::Value)
    return addWords(written, out);
  if (tag == Tag::CData)
    return addWritten(written, out);
  forEachRun(written, 0, [&](StringRef run, size_t, bool fromReference) {
    if (fromReference)
      addWords(run, out);
    else
      addWritten(run, out);
  });
}

void TextLayout::addWritten(StringRef run, std::string &out) {
  for (size_t at = run.find('\r'); at != npos; at = run.find('\r')) {
    addLines(run.take_front(at), out);
    blanks += '\n';
    run = run.drop_front(startsWith(run.substr(at), "\r\n") ? at + 2 : at + 1);
  }
  addLines(run, out);
}

void TextLayout::addLines(StringRef lines, std::string &out) {
  while (!lines.empty()) {
    size_t first = skipBlanks(lines, 0);
    blanks += lines.take_front(first);
    bool keepsIndentation = started && !margin;
    StringRef words =
        trimBlanks(lines.slice(first, keepsIndentation ? npos : lines.find('\n', first)));
    if (!words.empty())
      addWords(words, out);
    lines = lines.drop_front(first + words.size());
  }
}

void TextLayout::addWords(StringRef words, std::string &out) {
  size_t lastLineEnd = blanks.rfind('\n');
  if (!started) {
    if (lastLineEnd != npos && !margin)
      margin = blanks.substr(lastLineEnd + 1);
  } else if (margin && lastLineEnd != npos) {
    size_t shared = commonPrefixSize(*margin, StringRef(blanks).substr(lastLineEnd + 1));
    narrowed |= shared < margin->size();
    margin->resize(shared);
    flushLineEnds(out);
  } else if (!blanks.empty() || parted) {
    out += blanks.empty() ? StringRef(" ") : StringRef(blanks);
  }
  out += words;
  blanks.clear();
  started = true;
  parted = false;
}

void TextLayout::flushLineEnds(std::string &out) {
  StringRef rest = blanks;
  for (size_t at = rest.find('\n'); at != npos; at = rest.find('\n')) {
    out += rest.take_front(at + 1);
    rest = rest.drop_front(at + 1);
    rest = rest.drop_front(commonPrefixSize(*margin, rest));
  }
  out += rest;
}

} // namespace dialc
