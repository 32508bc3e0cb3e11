// duplicate-id
#include "Analysis/Pass.h"
#include "Basic/NameMap.h"

#include "llvm/ADT/StringMap.h"

namespace dialc {
namespace {

void report(const PassContext &context, NodeId node, NodeId owner) {
  const Graph &graph = context.graph;
  if (graph[node].item->value("id").empty())
    std::swap(node, owner);
  auto placeOf = [&](NodeId each) {
    const Attribute *id = graph[each].item->find("id");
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
  for (const Scope &scope : graph.scopes) {
    NameMap<NodeId> owners;
    owners.reserve(scope.nodes.size() / 2);
    for (NodeId node : scope.nodes) {
      StringRef id = graph[node].item->value("id");
      if (id.empty())
        continue;
      mimics = mimics || id.contains('#') || id.contains('/');
      if (auto [owner, isNew] = owners.try_emplace(hashed(id), node); !isNew)
        report(context, node, owner->second);
    }
  }
  if (mimics && context.diagnostics.size() == reported)
    checkFullIds(context);
}

} // namespace dialc
