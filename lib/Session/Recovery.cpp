// Which failures a fallback has made good.
#include "Session/Record.h"

namespace dialc {
namespace {

class RecoverySearch {
public:
  explicit RecoverySearch(const Record &record) : record(record), graph(record.graph) {}

  /// Whether commands or actions that started from the node's failure have fired all of its success
  /// names.
  bool recovers(NodeId failed) {
    std::set<EventId> wanted;
    forEachSuccessName(failed, [&](const Yield &yield) { wanted.insert(yield.event); });
    if (wanted.empty() ||
        !llvm::all_of(wanted, [&](EventId event) { return record.scheduler.hasFired(event); }))
      return false;

    std::set<EventId> followed;
    std::vector<NodeId> queue = {failed};
    std::set<NodeId> reached = {failed};
    for (size_t next = 0; next < queue.size() && !wanted.empty(); ++next) {
      NodeId node = queue[next];
      // This node's fallback started from the same failure, so a chain is walked only once.
      if (recovered.contains(node))
        forEachSuccessName(node, [&](const Yield &yield) { wanted.erase(yield.event); });
      forEachFiredBy(node, [&](const Yield &yield) {
        if (graph[node].isCommand() || record.nodes[node].isActionable)
          wanted.erase(yield.event);
        if (followed.insert(yield.event).second)
          llvm::copy_if(graph.observersOf(yield.event), std::back_inserter(queue),
                        [&](NodeId observer) { return reached.insert(observer).second; });
      });
    }
    if (wanted.empty())
      recovered.insert(failed);
    return wanted.empty();
  }

private:
  void forEachSuccessName(NodeId node, function_ref<void(const Yield &)> visit) const {
    forEachFired(graph, node, outcomeOn(graph, node, Side::Positive), visit);
  }

  void forEachFiredBy(NodeId node, function_ref<void(const Yield &)> visit) const {
    if (auto found = record.resolutions.find(node); found != record.resolutions.end())
      forEachFired(graph, node, found->second.outcome, visit);
    else if (record.scheduler.stateOf(node) == Scheduler::State::Resolved)
      forEachSuccessName(node, visit);
  }

  const Record &record;
  const Graph &graph;
  std::set<NodeId> recovered;
};

} // namespace

std::vector<NodeId> Record::failures(ScopeId scope) const {
  RecoverySearch search(*this);
  std::vector<NodeId> failed;
  IdRange<Node> range = graph[scope].nodes;
  // From the last, since a fallback usually stands after what it recovers.
  for (const auto &[node, resolution] :
       llvm::reverse(llvm::make_range(resolutions.lower_bound(NodeId(range.first)),
                                      resolutions.lower_bound(NodeId(range.limit)))))
    if ((graph[node].isCommand() ? !resolution.isPositive()
                                 : resolution.outcome.condition.side == Side::ActionFailure) &&
        !search.recovers(node))
      failed.push_back(node);
  return failed;
}

} // namespace dialc
