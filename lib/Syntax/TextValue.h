// What an element's text means: references decoded, and layout removed.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/Tree.h"

#include <string>

namespace dialc {

/// An attribute's value as XML reads it: references decoded, each line end and tab a space.
std::string decodeAttribute(StringRef written);

/// The element's own text, without that of its child elements. The result is a view of the source
/// where nothing had to change, and of `buffer` otherwise.
StringRef textValue(const Item &element, std::string &buffer);

inline std::string textValue(const Item &element) {
  std::string buffer;
  return textValue(element, buffer).str();
}

/// The value of some of the text that stands between the acts of an envelope.
std::string looseText(Siblings pieces);

/// Like textValue, but with the layout left in, for readers that ignore it and need positions.
StringRef decodedText(const Item &element, std::string &buffer);

/// Where a byte of decodedText is in the source.
size_t sourceOffset(const Item &element, size_t decodedOffset);

/// Where a range of textValue is in the source, less any blanks at its ends. The time is linear in
/// the size of the text.
Range sourceRange(const Item &element, Range inValue);

/// Gives the diagnostic a fix that makes these edits of decodedText, which are in order. It gets
/// none if the text is not in the source, or if the edits would undo an escaped brace.
void addTextFix(Diagnostic &diagnostic, Safety safety, const Item &element, ArrayRef<Edit> edits);

/// The text with `&` and `<` as entities.
std::string escapeText(StringRef text);

/// The offsets in `text` of the braces that the element has as `&#123;`, and that so open no
/// `{{reference}}`. `text` is the element's text in any form that keeps its braces.
std::vector<size_t> findEscapedBraces(const Item &element, StringRef text);

/// From the first character of the element's text to the last; its name if it has none.
Range textRange(const Item &element);

} // namespace dialc
