#include "Analysis/Facts/ValueUses.h"

#include "IR/Calls.h"
#include "IR/ContextKeys.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {

void forEachTextWithBraces(const Graph &graph, NodeId node,
                           function_ref<void(const Item &, StringRef)> visit) {
  if (!graph[node].mayHoldBraces)
    return;
  std::string buffer;
  auto visitElement = [&](const Item &element) {
    if (isElement(element.tag) && element.tag != Tag::Yield &&
        llvm::any_of(element.children(), [](const Item &piece) { return piece.mayHoldBraces; }))
      visit(element, textValue(element, buffer));
  };
  visitElement(*graph[node].item);
  llvm::for_each(graph[node].item->descendants(), visitElement);
}

bool isSlipOf(StringRef typo, StringRef name) {
  auto lettersOf = [](StringRef text) {
    std::string letters = text.lower();
    std::erase_if(letters, [](char c) { return llvm::isASCII(c) && !llvm::isAlnum(c); });
    return letters;
  };
  std::string a = lettersOf(typo);
  std::string b = lettersOf(name);
  constexpr size_t shortestWithSlip = 4;
  if (a == b || std::max(a.size(), b.size()) < shortestWithSlip)
    return a == b;
  unsigned distance = StringRef(a).edit_distance(b, true, 2);
  return distance == 1 || (distance == 2 && std::ranges::is_permutation(a, b));
}

void UsedAnswers::add(const Graph &graph, ValueNames &values, NodeId act) {
  addOwn(graph, values, act);
  if (callOf(graph, act).value_or(Call()).declare)
    addOwn(graph, values, NodeId(act.index + 1));
  for (NodeId step : graph.stepsOf(act)) {
    addOwn(graph, values, step);
    std::string command = textValue(*graph[step].item);
    forEachVariable(command, [&](StringRef name) { variables.insert(name); });
    if (graph[step].env == Env::Sql)
      for (StringRef after : llvm::drop_begin(llvm::split(command, ':')))
        variables.insert(variableFor(after.take_while(isIdentifierByte)));
  }
}

void UsedAnswers::addOwn(const Graph &graph, ValueNames &values, NodeId node) {
  forEachTextWithBraces(graph, node, [&](const Item &element, StringRef text) {
    for (const ValueReference &reference : values.referencesIn(node, element, text)) {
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
