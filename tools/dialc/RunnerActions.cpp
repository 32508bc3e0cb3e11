// How a run carries out an accepted proposal.
#include "Runner.h"

namespace dialc {

void Runner::start(const ActionTask &task) {
  NodeId node = task.node;
  if (task.interrupted)
    return handleInterrupted(node);
  drainLog();
  reporter->stepStarted(node);
  if (dryRun)
    return llvm::cantFail(session->pretend(node, outcomeOn(graph, node, Side::Positive)));

  trace.flush();
  if (goesToServer(node))
    return callTool(node, task.arguments);
  std::string input = jsonObject([&](JsonWriter &json) {
    json.key("id").string(replyIdOf(graph, node));
    json.key("action").string(task.action);
    json.key("arguments").raw(task.arguments);
    json.key("context").raw(session->context().asJson());
  });
  startProcess(node, [&](Process::OnOutput onOutput, Gate gate) {
    return steps->startCommand(node, options.actionCommand, input + "\n", std::move(onOutput),
                               gate);
  });
}

} // namespace dialc
