#include "Lsp/TagCursor.h"

#include "Basic/Text.h"
#include "Syntax/TagScanner.h"

namespace dialc::lsp {
namespace {

using Place = TagCursor::Place;

constexpr ByteSet wordBytes([](char c) {
  return !isBlank(c) && !std::string_view("<>/\"'").contains(c);
});

class StartTagScanner {
public:
  StartTagScanner(StringRef text, size_t offset, const TagHead &head)
      : text(text), offset(offset), at(head.nameRange().end),
        cursor{.begin = head.begin, .tag = head.tag} {}

  std::optional<TagCursor> scan() {
    for (size_t end = at;; end = at) {
      at = skipBlanks(text, at);
      size_t nameEnd = skipName(text, at);
      if (end < offset && offset <= nameEnd)
        found(Place::AttributeName, offset < at ? Range(offset, offset) : Range(at, nameEnd));
      bool hasValue = text.substr(skipBlanks(text, nameEnd), 1) == "=";
      // Past the cursor, a bare word is the text of an element whose tag has no `>` yet.
      if (nameEnd == at || (!hasValue && at > offset))
        return finish(end);
      readAttribute(nameEnd, hasValue);
    }
  }

private:
  void found(Place place, Range word) {
    std::tie(cursor.place, cursor.word, isFound) = std::tuple(place, word, true);
  }

  std::optional<TagCursor> finish(size_t end) {
    if (!isFound)
      return std::nullopt;
    if (text.substr(at, 1) != ">" && text.substr(at, 2) != "/>")
      cursor.repairs.push_back({{end, end}, "/>"});
    return std::move(cursor);
  }

  void readAttribute(size_t nameEnd, bool hasValue) {
    Attribute attribute{.name = text.slice(at, nameEnd), .nameRange = {at, nameEnd}};
    at = nameEnd;
    if (hasValue) {
      at = skipBlanks(text, nameEnd) + 1;
      attribute.valueRange = readValue(attribute.name);
      attribute.value = text.slice(attribute.valueRange.begin, attribute.valueRange.end);
    }
    if (!attribute.nameRange.contains({offset, offset}))
      cursor.attributes.push_back(attribute);
  }

  Range readValue(StringRef name) {
    size_t opener = skipBlanks(text, at);
    StringRef quote = text.substr(opener, 1);
    if (quote != "\"" && quote != "'") {
      size_t begin = std::exchange(at, wordBytes.skip(text, at));
      return {begin, at};
    }
    size_t end = std::min(text.find(quote, opener + 1), text.size());
    bool hasCursor = opener < offset && offset <= end;
    bool isOpen = hasCursor && (end == text.size() || text.slice(offset, end).contains('<') ||
                                text.slice(offset, end).rtrim().take_back() == "=");
    if (isOpen) {
      end = wordBytes.skip(text, offset);
      cursor.repairs.push_back({{end, end}, quote.str()});
    }
    at = std::min(end + !isOpen, text.size());
    if (hasCursor) {
      found(Place::AttributeValue, {opener + 1, end});
      cursor.attribute = name;
    }
    return {opener + 1, end};
  }

  StringRef text;
  size_t offset;
  size_t at;
  TagCursor cursor;
  bool isFound = false;
};

std::optional<TagCursor> tagNameAt(StringRef text, size_t bracket, size_t offset) {
  bool closes = text.substr(bracket, 2) == "</";
  size_t begin = bracket + 1 + closes;
  Range name(begin, skipName(text, begin));
  if (!name.contains({offset, offset}))
    return std::nullopt;
  return TagCursor{.place = closes ? Place::EndTagName : Place::TagName,
                   .begin = bracket,
                   .word = name,
                   .repairs = {{{bracket, name.end}, " "}}};
}

} // namespace

std::optional<TagCursor> tagCursorAt(StringRef text, size_t offset) {
  TagScanner scanner(text);
  // A value may hold a raw `<`, so the nearest one need not open the tag.
  for (size_t bracket = text.rfind('<', offset); bracket != npos;
       bracket = text.rfind('<', bracket)) {
    if (std::optional<TagCursor> cursor = tagNameAt(text, bracket, offset))
      return cursor;
    if (TagHead head = scanner.headAt(bracket); head && head.tag != Tag::Unknown)
      return head.closes ? std::nullopt : StartTagScanner(text, offset, head).scan();
  }
  return std::nullopt;
}

} // namespace dialc::lsp
