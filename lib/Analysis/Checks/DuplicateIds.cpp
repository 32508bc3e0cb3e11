// duplicate-id
#include "Analysis/Pass.h"
#include "Basic/NameIndex.h"
#include "Basic/Scan.h"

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
  size_t reported = context.diagnostics.size();
  bool mimics = false;
  NameIndex<NodeId> owners;
  auto idOf = [&](NodeId node) { return graph[node].id(); };
  // In a large file, most of the time would go to waiting for memory.
  auto prefetch = [&](NodeId node) {
    if (graph.nodes.size() <= mostCachedNodes || node.index + 24 >= graph.nodes.size())
      return;
    __builtin_prefetch(graph[NodeId(node.index + 24)].idAttribute);
    __builtin_prefetch(idOf(NodeId(node.index + 16)).data());
    owners.prefetch(idOf(NodeId(node.index + 8)));
  };
  for (const Scope &scope : graph.scopes) {
    owners.reset(scope.nodes.size());
    for (NodeId node : scope.nodes) {
      prefetch(node);
      StringRef id = idOf(node);
      if (id.empty())
        continue;
      mimics = mimics || hasAnyOf<'#', '/'>(id);
      if (NodeId owner = owners.insert(id, node, idOf); owner != node)
        report(context, node, owner);
    }
  }
  if (mimics && context.diagnostics.size() == reported)
    checkFullIds(context);
}

} // namespace dialc
