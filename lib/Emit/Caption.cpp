#include "Emit/Caption.h"

#include "Basic/Text.h"
#include "IR/Calls.h"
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
  // The text of an `mcp` step is its arguments.
  if (node.kind == Tag::Step && callOf(*node.item, nullptr))
    return printable(excerpt(text, limit));
  if (text.empty())
    text = textValue(*node.item, buffer);
  if (node.isProposal)
    return printable(excerpt(text, limit));
  for (StringRef attribute : {"action", "signal", "to", "until"})
    if (text.empty())
      text = node.item->value(attribute);
  return printable(excerpt(text, limit));
}

std::string callCaptionOf(const Graph &graph, NodeId node, size_t limit) {
  std::optional<Call> call = callOf(graph, node);
  if (!call)
    return {};
  // A picture is also drawn of a turn whose arguments are no JSON.
  std::string buffer;
  StringRef arguments = call->holder ? writtenArguments(*call, buffer) : "";
  return printable(excerpt((call->action + " " + arguments).str(), limit));
}

} // namespace dialc
