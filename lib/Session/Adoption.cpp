// How a corrected turn goes on from the log of the turn that it replaces.
#include "Basic/Text.h"
#include "Session/Reachability.h"
#include "Session/Session.h"

namespace dialc {

Error Session::adopt(ArrayRef<EarlierEntry> entries) {
  assert(!begun && log.empty());
  std::set<NodeId> startedCommands;
  for (const EarlierEntry &earlier : entries)
    if (NodeId node = earlier.recordsEffect ? find(earlier.node) : NodeId())
      startedCommands.insert({node, graph.actOf(node)});

  for (const EarlierEntry &earlier : entries)
    if (!(earlier.entry && adoptEntry(*earlier.entry, startedCommands)) &&
        (earlier.recordsEffect || startedCommands.contains(find(earlier.node))))
      return failure(quote(earlier.node) +
                     " has run, and this turn has no place for that; keep the id and the steps of "
                     "each block that has run");
  return Error::success();
}

bool Session::adoptEntry(LogEntry entry, const std::set<NodeId> &startedCommands) {
  NodeId node = entry.node;
  auto hasStarted = [&](NodeId each) { return startedCommands.contains(each); };
  auto isPositive = [&](const Yield &yield) {
    return yield.node != node || yield.when.side == Side::Positive;
  };
  if (node && !hasStarted(node)) {
    // The correction may have changed a command, so a yes holds only once it has been acted on.
    bool isAnswer = entry.type == Type::Resolve || entry.type == Type::Accept;
    if (isAnswer && isYes(graph[node], entry.resolution) &&
        !Reachability(graph).reaches(node, isPositive, hasStarted))
      return false;
    if (graph[node].steps)
      return false;
  }
  // A question that comes too early in the corrected turn is asked in its time.
  if (entry.type == Type::Start)
    entry.isForced = hasStarted(node);
  if (!canReplay(entry))
    return false;
  if (entry.type == Type::Resolve && graph[node].kind == Tag::Declare)
    entry = resolutionOfDeclare(node);
  else if (entry.type == Type::Resolve)
    entry.key = keySetBy(node);
  llvm::cantFail(replay(entry));
  log.push_back(std::move(entry));
  return true;
}

} // namespace dialc
