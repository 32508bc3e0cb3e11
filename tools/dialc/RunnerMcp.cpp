// How a run calls the tools of MCP servers, for steps and for accepted proposals.
#include "Basic/Text.h"
#include "IR/Calls.h"
#include "Runner.h"

namespace dialc {

bool Runner::goesToServer(NodeId node) const {
  std::optional<Call> call = callOf(graph, node);
  if (call && graph[node].kind == Tag::Step)
    return !executorFor(graph.envName(node), options.executors);
  return call && options.session.routeOf(call->action) == ActionRoute::Mcp;
}

Error Runner::checkServer(NodeId step) const {
  StringRef action = actionOf(graph[step]);
  StringRef server = serverOf(graph[step]);
  // A step of a turn that is under way fails in its time, if its tool has gone.
  if (servers.has(action, server) || (!servers.empty() && !ValidTurn::of(compilation)))
    return Error::success();
  return failure("calls " + quote(action) +
                 ", which needs a server that has it; give one with --mcp " +
                 (server.empty() ? "NAME" : printable(server)) + "=COMMAND");
}

void Runner::callTool(NodeId node, StringRef arguments) {
  StringRef action = actionOf(graph[node]);
  StringRef server = serverOf(graph[node]);
  if (!servers.has(action, server))
    return finishStep(node, {.problem = "no MCP server has the tool " + quote(action)});
  calls[node] = servers.call(action, server, arguments, options.stepTimeout);
  // A call to a server that has ended fails at once.
  finishEndedCalls();
}

void Runner::finishEndedCalls() {
  for (auto entry = calls.begin(); entry != calls.end();) {
    if (!entry->second->result) {
      ++entry;
      continue;
    }
    auto ended = calls.extract(entry++);
    const StepResult &result = *ended.mapped()->result;
    for (bool isError : {false, true}) {
      CappedText::Ends ends = (isError ? result.err : result.out).ends(CappedText::capacity);
      reporter->stepOutput(ended.key(), isError,
                           (ends.head + (ends.cut > 0 ? "\n…\n" : "") + ends.tail).str());
    }
    finishStep(ended.key(), result);
  }
}

} // namespace dialc
