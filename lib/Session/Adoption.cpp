// How a corrected turn goes on from the log of the turn that it replaces.
#include "Basic/Text.h"
#include "Session/Reachability.h"
#include "Session/Session.h"
#include "Syntax/Json.h"

namespace dialc {
namespace {

/// Whether the entry is about a step or an action, which must not run twice. The entry's node may
/// be one that this turn lacks.
bool recordsEffect(const JsonValue &entry) {
  return entry.stringAt("node").contains('/') || entry.stringAt("type") == "call" ||
         entry.find("exit");
}

} // namespace

Error Session::adopt(ArrayRef<std::string> entries) {
  assert(!begun && log.empty());
  auto parse = [](StringRef json) {
    JsonValue object;
    readJson(json, 1, object, nullptr, maxJsonDepth + 2);
    return object;
  };
  std::set<NodeId> startedCommands;
  for (StringRef json : entries)
    if (JsonValue object = parse(json); recordsEffect(object))
      if (NodeId node = find(object.stringAt("node")))
        startedCommands.insert({node, graph.actOf(node)});

  for (StringRef json : entries) {
    LogEntry entry{};
    if (!llvm::errorToBool(readEntry(json).moveInto(entry)) && adoptEntry(entry, startedCommands))
      continue;
    if (JsonValue object = parse(json);
        recordsEffect(object) || startedCommands.contains(find(object.stringAt("node"))))
      return failure(quote(object.stringAt("node")) +
                     " has run, and this turn has no place for that; keep the id and the steps of "
                     "each block that has run");
  }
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
    // A question that comes too early in the corrected turn is asked in its time.
    entry.fromVersion1 = false;
  }
  entry.isForced = entry.type == Type::Start && hasStarted(node);
  if (!canReplay(entry))
    return false;
  if (entry.type == Type::Resolve && graph[node].kind == Tag::Declare)
    entry = resolutionOfDeclare(node);
  else if (entry.type == Type::Resolve)
    entry.key = graph[node].contextKey();
  commit(std::move(entry));
  return true;
}

} // namespace dialc
