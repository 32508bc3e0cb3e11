// duplicate-id
#include "Analysis/Pass.h"
#include "Basic/Scan.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace dialc {
namespace {

void report(const PassContext &context, NodeId node, NodeId owner) {
  const Graph &graph = context.graph;
  if (graph[node].id().empty())
    std::swap(node, owner);
  auto placeOf = [&](NodeId each) {
    const Attribute *id = graph[each].idAttribute;
    return id ? id->valueRange : graph.place(each);
  };
  context
      .report(Code::DuplicateId, node, placeOf(node),
              "the id " + quote(graph.localId(node)) + " is taken")
      .withNote(placeOf(owner), "this node goes by it too")
      .withHelp("give each node an id of its own");
}

/// For ids such as `ask#1` or `op/build`, which may be what dialc itself calls another node.
void checkFullIds(const PassContext &context) {
  llvm::StringMap<NodeId> owners;
  for (NodeId node : context.graph.allNodes())
    if (auto [owner, isNew] = owners.try_emplace(context.graph.fullId(node), node); !isNew)
      report(context, node, owner->second);
}

} // namespace

void checkDuplicateIds(const PassContext &context) {
  const Graph &graph = context.graph;
  if (llvm::any_of(graph.nodes, [](const Node &node) { return hasAnyOf<'#', '/'>(node.id()); }))
    return checkFullIds(context);
  for (const Scope &scope : graph.scopes) {
    llvm::SmallDenseMap<StringRef, NodeId, 16> owners;
    for (NodeId node : scope.nodes)
      if (!graph[node].id().empty())
        if (auto [owner, isNew] = owners.try_emplace(graph[node].id(), node); !isNew)
          report(context, node, owner->second);
  }
}

} // namespace dialc
