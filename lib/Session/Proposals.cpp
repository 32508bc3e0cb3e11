// A proposal's way from its offer, through the person's yes, to the end of its action.
#include "Session/Session.h"
#include "Syntax/Json.h"

namespace dialc {
namespace {

/// An action takes one card. `picked` is the answer's value, and a bare yes has none.
Error narrowToOneCard(const Node &proposal, std::string &picked) {
  JsonValue list;
  if (takesSeveralCards(proposal))
    readJson(picked, 1, list);
  if ((picked.empty() ? cardsOf(proposal).size() : list.members.size()) > 1)
    return failure("its action takes one card as its arguments, so name one by its id or place");
  if (!list.members.empty())
    picked = list.members.front().written.str();
  return Error::success();
}

} // namespace

/// A proposal whose success would be a lie without its action waits, even with nothing to call.
bool Session::isActionable(NodeId node) const {
  if (!graph[node].isProposal)
    return false;
  StringRef action = actionOf(graph[node]);
  if (options.route(action) != ActionRoute::None)
    return true;
  bool isDescribed = options.host && options.host->describesActions();
  if (isDescribed && !findAction(options.host.get(), action))
    return true;
  return !options.dryRun && (isDescribed || callOf(graph, node)->holder) &&
         llvm::any_of(graph.yieldsOf(node), [&](const Yield &yield) {
           return yield.when.side == Side::Positive && graph[yield.event].isObserved();
         });
}

std::optional<Task> Session::offerProposal(NodeId node) {
  NodeState &state = nodes[node];
  if (state.phase == Phase::Interrupted)
    return InterruptedTask{node};
  if (state.phase == Phase::Accepted) {
    enqueue(node);
    return std::nullopt;
  }
  commit({Type::Start, node});
  Call call = *callOf(graph, node);
  std::optional<ActionRecord> fault;
  if (Error error = state.shown.empty() ? binding.fillArguments(node).moveInto(state.shown)
                                        : Error::success())
    fault = {.status = ActionStatus::Invalid,
             .code = infoOf(Code::InvalidArguments).name.str(),
             .hint = llvm::toString(std::move(error))};
  // The card that is chosen may bring the arguments.
  else if (call.holder || !call.hasCards)
    fault = binding.findFault(node, state.shown);
  if (fault) {
    resolve(node, {.outcome = actionFailure, .action = std::move(fault)});
    return std::nullopt;
  }

  AskTask task{.node = node,
               .content = values.contentOf(node, options.secrets),
               .arguments = options.secrets.maskJson(state.shown),
               .isAllowed = consent.allowsProposal(node)};
  std::erase_if(task.content.payloads,
                [&](const Content::Payload &payload) { return payload.item == call.holder; });
  return task;
}

Error Session::accept(NodeId node, Resolution answer) {
  if (!answer.action->edited && !callOf(graph, node)->holder)
    if (Error error = narrowToOneCard(graph[node], answer.value.json))
      return error;
  if (answer.action->edited)
    answer.value.json = binding.unmaskEdit(node, answer.value.json);
  bool isAsProposed =
      !answer.action->edited && (callOf(graph, node)->holder || answer.value.json.empty());
  // What the person saw counts, whatever the turn has set since.
  if (isAsProposed && !nodes[node].shown.empty())
    answer.value.json = nodes[node].shown;
  else if (!answer.action->edited)
    if (Error error = binding.fillArguments(node, isAsProposed ? "" : answer.value.json)
                          .moveInto(answer.value.json))
      return error;
  // Another card or edit may fit. A fault of the proposal itself shows when its action is called.
  if (std::optional<ActionRecord> fault = binding.findFault(node, answer.value.json);
      fault && (!isAsProposed || callOf(graph, node)->hasCards))
    return failure(fault->hint);
  dropTaskOf(node);
  commit({Type::Accept, node, {}, std::move(answer)});
  enqueue(node);
  return Error::success();
}

std::optional<ActionRecord> Session::prepareCall(NodeId node) {
  Value &arguments = nodes[node].answer->value;
  // The log has a secret's mask. If the host has given that secret again, it is filled in anew.
  if (std::string filled; arguments.flaw == Flaw::Masked &&
                          !llvm::errorToBool(binding.fillArguments(node).moveInto(filled)) &&
                          options.secrets.maskJson(filled) == arguments.json)
    arguments = {std::move(filled)};
  // The host may have changed since the yes.
  return arguments.flaw == Flaw::None ? binding.findFault(node, arguments.json) : std::nullopt;
}

std::optional<Task> Session::callAction(NodeId node) {
  StringRef action = actionOf(graph[node]);
  if (std::optional<ActionRecord> fault = prepareCall(node)) {
    resolve(node, {.outcome = actionFailure, .action = std::move(fault)});
    return std::nullopt;
  }
  if (options.route(action) == ActionRoute::None)
    return std::nullopt;
  Value arguments = nodes[node].answer->value;
  commit({Type::Call, node});
  if (arguments.flaw == Flaw::None)
    return ActionTask{node, action, std::move(arguments.json), values.context.pin()};
  finishAction(node, {.problem = ("an argument " + describe(arguments.flaw)).str()});
  return std::nullopt;
}

void Session::finishAction(NodeId node, const StepResult &result) {
  Resolution resolution = *nodes[node].answer;
  resolution.step = budget.fit(result, values.isReferenced(node), options.secrets);
  resolution.action->status = result.succeeded() ? ActionStatus::Done : ActionStatus::Failed;
  if (!result.succeeded())
    resolution.outcome = actionFailure;
  resolve(node, std::move(resolution));
}

} // namespace dialc
