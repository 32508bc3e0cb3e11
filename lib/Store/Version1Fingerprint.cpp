// The layout rules of dialc 0.1. They are part of its stored format, and so never change.
#include "Basic/Text.h"
#include "Session/Fingerprint.h"
#include "Store/Version1.h"
#include "Syntax/Escapes.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

// A blank that came from a reference is no layout, and hides as a byte that UTF-8 never has.
constexpr StringRef blanks = " \t\n\r";
constexpr unsigned char firstHiddenBlank = 0xF8;

/// With nothing between the pieces on either side of a child.
std::string joinedText(const Item &element) {
  std::string text;
  auto add = [&](StringRef run, size_t, bool fromReference) {
    if (fromReference && isBlank(run.front()))
      text += static_cast<char>(firstHiddenBlank + blanks.find(run.front()));
    else
      text += replaceAll(replaceAll(run, "\r\n", "\n"), "\r", "\n");
  };
  for (const Item &piece : element.children()) {
    if (piece.tag == Tag::Text)
      forEachRun(piece.text, 0, add);
    else if (isText(piece.tag))
      add(piece.text, 0, false);
  }
  return text;
}

std::string withoutCommonIndentation(StringRef text) {
  auto sharedSize = [](StringRef a, StringRef b) {
    return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  };
  std::optional<StringRef> margin;
  for (StringRef line : llvm::split(text, '\n'))
    if (!isAllBlank(line))
      margin = line.take_front(margin ? sharedSize(*margin, line) : skipBlanks(line, 0));
  std::string result;
  for (StringRef line : llvm::split(text, '\n'))
    result.append(line.drop_front(sharedSize(margin.value_or(""), line))).push_back('\n');
  return result;
}

std::string textOf(const Item &element) {
  if (const Item *value = element.firstChild(Tag::Value))
    return value->text.str();
  std::string text = joinedText(element);
  if (StringRef(text).take_front(skipBlanks(text, 0)).contains('\n'))
    text = withoutCommonIndentation(text);
  text = trimBlanks(text).str();
  for (char &byte : text)
    if (size_t hidden = static_cast<unsigned char>(byte) - size_t{firstHiddenBlank};
        hidden < blanks.size())
      byte = blanks[hidden];
  return text;
}

} // namespace

std::string version1FingerprintOf(const Item &envelope) { return fingerprintOf(envelope, textOf); }

} // namespace dialc
