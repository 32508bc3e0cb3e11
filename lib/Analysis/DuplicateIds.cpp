// duplicate-id
#include "Analysis/Pass.h"

#include "llvm/ADT/DenseMap.h"

namespace dialc {
namespace {

void reportDuplicate(const PassContext &context, NodeId node, NodeId owner, StringRef note) {
  const Attribute &id = *context.graph[node].item->find("id");
  const Attribute *earlier = context.graph[owner].item->find("id");
  context.report(Code::DuplicateId, node, id.valueRange, "the id " + quote(id.value) + " is taken")
      .withNote(earlier ? earlier->valueRange : context.graph.place(owner), note)
      .withHelp("give each node an id of its own");
}

} // namespace

void checkDuplicateIds(const PassContext &context) {
  const Graph &graph = context.graph;
  llvm::SmallDenseMap<StringRef, NodeId, 16> owners;
  for (const Scope &scope : graph.scopes) {
    owners.clear();
    bool mimicsGivenIds = false;
    for (NodeId node : scope.nodes) {
      StringRef id = graph[node].item->value("id");
      if (id.empty())
        continue;
      mimicsGivenIds |= id.contains('#');
      if (auto [owner, isNew] = owners.try_emplace(id, node); !isNew)
        reportDuplicate(context, node, owner->second, "it is first used here");
    }
    if (!mimicsGivenIds)
      continue;
    for (NodeId node : scope.nodes)
      if (NodeId mimic = owners.lookup(graph.localId(node));
          mimic && graph[node].item->value("id").empty())
        reportDuplicate(context, mimic, node, "this node has no id, so it goes by that one");
  }
}

} // namespace dialc
