#include "Emit/Caption.h"

#include "Basic/Text.h"
#include "Schema/Vocabulary.h"
#include "Syntax/TextValue.h"

namespace dialc {

StringRef roleOf(const Node &node) {
  if (node.kind == Tag::Step)
    return valueOrDefault(*node.item, "env");
  return node.askType == AskType::Confirm || node.askType == AskType::Choice ? nameOf(node.askType)
                                                                             : kindName(node.kind);
}

std::string captionOf(const Node &node, size_t limit) {
  std::string buffer;
  StringRef text = node.item->value(node.kind == Tag::Declare ? "context-key" : "label");
  if (text.empty())
    text = textValue(*node.item, buffer);
  for (StringRef attribute : {"action", "signal", "to", "until"})
    if (text.empty())
      text = node.item->value(attribute);
  return printable(excerpt(text, limit));
}

} // namespace dialc
