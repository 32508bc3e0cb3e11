#include "Analysis/ValueUses.h"

#include "IR/Calls.h"
#include "IR/ContextKeys.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// A look at the text as written, which spares most elements their decoding. A JSON object's own
/// braces do not count.
bool mayHoldBraces(const Item &element) {
  return llvm::any_of(element.children(), [](const Item &piece) {
    if (isElement(piece.tag) || piece.tag == Tag::Comment)
      return false;
    StringRef text = piece.text;
    for (size_t at = text.find('{'); at != npos; at = text.find('{', at + 1))
      if (at + 1 == text.size() || (text[at + 1] != '"' && text[at + 1] != '\n'))
        return true;
    return text.contains('#') && text.contains("&#");
  });
}

} // namespace

void forEachTextWithBraces(const Graph &graph, NodeId node,
                           function_ref<void(const Item &, StringRef)> visit) {
  if (graph[node].kind == Tag::Execute)
    return;
  std::string buffer;
  auto visitElement = [&](const Item &element) {
    if (isElement(element.tag) && element.tag != Tag::Yield && mayHoldBraces(element))
      visit(element, textValue(element, buffer));
  };
  visitElement(*graph[node].item);
  llvm::for_each(graph[node].item->descendants(), visitElement);
}

void UsedAnswers::add(const PassContext &context, NodeId act) {
  const Graph &graph = context.graph;
  addOwn(context, act);
  if (callOf(graph, act).value_or(Call()).declare)
    addOwn(context, NodeId(act.index + 1));
  for (NodeId step : graph[act].steps ? graph[graph[act].steps].nodes : IdRange<Node>()) {
    addOwn(context, step);
    std::string command = textValue(*graph[step].item);
    forEachVariable(command, [&](StringRef name) { variables.insert(name); });
    if (graph[step].env == Env::Sql)
      for (StringRef after : llvm::drop_begin(llvm::split(command, ':')))
        variables.insert(
            variableFor(after.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; })));
  }
}

void UsedAnswers::addOwn(const PassContext &context, NodeId node) {
  forEachTextWithBraces(context.graph, node, [&](const Item &, StringRef text) {
    for (const ValueReference &reference : context.values.referencesIn(node, text)) {
      if (reference.kind == ValueReference::Kind::Key)
        variables.insert(variableFor(reference.name));
      else if (reference.kind == ValueReference::Kind::Answer)
        asks.insert(reference.node);
    }
  });
}

bool UsedAnswers::has(const Graph &graph, NodeId ask) const {
  StringRef key = graph[ask].contextKey();
  return asks.contains(ask) || (!key.empty() && variables.contains(variableFor(key)));
}

} // namespace dialc
