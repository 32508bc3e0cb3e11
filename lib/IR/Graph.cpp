#include "IR/Graph.h"

#include "Basic/Text.h"
#include "Schema/Vocabulary.h"
#include "Syntax/Envelopes.h"

namespace dialc {

ArrayRef<Alternative> Graph::alternativesOf(NodeId id) const {
  ArrayRef<Alternative> all = alternatives;
  return {llvm::partition_point(all, [&](const Alternative &each) { return each.node < id; }),
          llvm::partition_point(all, [&](const Alternative &each) { return each.node <= id; })};
}

StringRef Graph::envName(NodeId step) const {
  return mainEnvName(valueOrDefault(*nodes[step].item, "env"));
}

std::string Graph::localId(NodeId id) const {
  return localIdOf(*nodes[id].item, nodes[id].ordinal);
}

std::string Graph::fullId(NodeId id) const {
  NodeId block = blockOf(id);
  return block ? localId(block) + '/' + localId(id) : localId(id);
}

std::string Graph::describe(NodeId id) const {
  const Node &node = nodes[id];
  std::string words = quote(fullId(id));
  if (!node.id().empty())
    words.insert(0, 1, ' ').insert(0, node.kind == Tag::Execute ? StringRef("block")
                                                                : kindName(node.kind));
  return words;
}

StringRef kindName(Tag kind) {
  StringRef name = nameOf(kind);
  name.consume_front("dial-");
  return name;
}

StringRef nameOf(AskType type) {
  static constexpr llvm::StringLiteral names[] = {"",        "text",   "choice",
                                                  "confirm", "number", "file"};
  return names[std::to_underlying(type)];
}

} // namespace dialc
