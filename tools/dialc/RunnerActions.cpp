// How a run carries out an accepted proposal.
#include "Runner.h"

namespace dialc {

void Runner::start(const ActionTask &task) {
  NodeId node = task.node;
  if (task.interrupted)
    return takeUpInterrupted(node);
  commit(true);
  if (!stopReason.empty())
    return;
  narrator->stepStarted(node);
  if (dryRun)
    return llvm::cantFail(session->pretend(node, outcomeOn(graph, node, Side::Positive)));

  trace.flush();
  std::string input = jsonObject([&](JsonWriter &json) {
    json.key("id").string(replyIdOf(graph, node));
    json.key("action").string(task.action);
    json.key("arguments").raw(task.arguments);
    json.key("context").raw(session->context().asJson());
  });
  Expected<int> group = steps->startCommand(
      node, options.actionCommand, input + "\n",
      [this, node](bool isError, StringRef bytes) { narrator->stepOutput(node, isError, bytes); });
  if (!group)
    return finishStep(node, {.problem = llvm::toString(group.takeError())});
  if (journal)
    journal->addProcess(node, *group);
  commit(false);
}

} // namespace dialc
