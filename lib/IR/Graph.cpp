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
  NodeId block = scopes[nodes[id].scope].block;
  return block ? localId(block) + "/" + localId(id) : localId(id);
}

std::string Graph::describe(NodeId id) const {
  const Node &node = nodes[id];
  if (node.id().empty())
    return quote(fullId(id));
  return (node.kind == Tag::Execute ? "block" : kindName(node.kind).str()) + " " +
         quote(fullId(id));
}

StringRef kindName(Tag kind) {
  StringRef name = nameOf(kind);
  name.consume_front("dial-");
  return name;
}

StringRef nameOf(AskType type) {
  static constexpr llvm::StringLiteral names[] = {"",        "text",   "choice",
                                                  "confirm", "number", "file"};
  return names[static_cast<size_t>(type)];
}

} // namespace dialc
