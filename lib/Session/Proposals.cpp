// A proposal's way from its offer, through the person's yes, to the end of its action.
#include "Basic/Text.h"
#include "Commands/Slots.h"
#include "IR/Calls.h"
#include "Session/Reachability.h"
#include "Session/Session.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// Whether a block can start from the proposal's yes, with no other decision between.
bool gatesBlock(const Graph &graph, NodeId proposal) {
  auto follows = [&](const Yield &yield) {
    return yield.node == proposal ? yield.when.side == Side::Positive
                                  : !asksForDecision(graph[yield.node]);
  };
  return Reachability(graph).reaches(proposal, follows,
                                     [&](NodeId node) { return bool(graph[node].steps); });
}

/// A message shortens a long value, and the start of a secret is then too short to be masked.
std::string maskShortened(StringRef message, const Secrets &secrets) {
  constexpr StringRef ellipsis = "…";
  std::string masked = secrets.mask(message);
  SmallVector<StringRef> pieces;
  StringRef(masked).split(pieces, ellipsis);
  for (StringRef &piece : llvm::MutableArrayRef<StringRef>(pieces).drop_back())
    piece = piece.drop_back(secrets.partialAtEnd(piece));
  return llvm::join(pieces, ellipsis);
}

} // namespace

ActionRoute Session::routeOf(NodeId node) const {
  if (!graph[node].isProposal || !options.routeOf)
    return ActionRoute::None;
  return options.routeOf(actionOf(graph[node]));
}

Expected<std::string> Session::filledArguments(NodeId node, const Call &call, StringRef card) {
  size_t filledBytes = 0;
  auto valueOf = [&](StringRef text) -> Expected<std::string> {
    SmallVector<ValueReference, 2> references = referencesOf(node, text);
    std::string filled;
    size_t copied = 0;
    for (const ValueReference &reference : references) {
      Expected<NamedValue> value = exactValue(reference, filledBytes);
      if (!value && options.dryRun) {
        llvm::consumeError(value.takeError());
        continue;
      }
      if (!value)
        return value.takeError();
      if (reference.range.size() == text.size())
        return value->json;
      filled.append(text.slice(std::exchange(copied, reference.range.end), reference.range.begin))
          .append(valueText(value->json));
    }
    return jsonString(filled.append(text.drop_front(copied)));
  };
  return fillArguments(findAction(options.host.get(), call.action, serverOf(graph[node])),
                       card.empty() ? argumentsOf(call) : card.str(), valueOf);
}

std::optional<ActionRecord> Session::findFault(NodeId node, StringRef arguments) const {
  bool goesToServer =
      graph[node].kind == Tag::Step ? !hasOwnExecutor(node) : routeOf(node) == ActionRoute::Mcp;
  std::vector<CallFault> faults =
      checkCall(options.host.get(), actionOf(graph[node]), arguments,
                {.references = options.dryRun, .refs = !goesToServer}, serverOf(graph[node]));
  if (faults.empty())
    return std::nullopt;
  ActionRecord fault = invalidBecause(faults);
  fault.hint = maskShortened(fault.hint, options.secrets);
  return fault;
}

std::optional<Task> Session::offerProposal(NodeId node) {
  if (accepted.contains(node))
    return routeOf(node) == ActionRoute::None ? std::nullopt : callAction(node);
  commit({Type::Start, node});
  Call call = *callOf(graph, node);
  std::string &arguments = offered[node];
  std::optional<ActionRecord> fault;
  if (Error error = filledArguments(node, call).moveInto(arguments))
    fault = {.status = ActionStatus::Invalid,
             .code = infoOf(Code::InvalidArguments).name.str(),
             .hint = llvm::toString(std::move(error))};
  // The card that is chosen may bring the arguments.
  else if (call.holder || !call.hasCards)
    fault = findFault(node, arguments);
  if (fault) {
    resolve(node, {.outcome = actionFailure, .action = std::move(fault)});
    return std::nullopt;
  }

  AskTask task{.node = node,
               .content = values.contentOf(node, options.secrets),
               .arguments = options.secrets.maskJson(arguments),
               .isAllowed = options.allowedActions.contains(std::string_view(call.action)) &&
                            !call.hasCards && !gatesBlock(graph, node)};
  std::erase_if(task.content.payloads,
                [&](const Content::Payload &payload) { return payload.item == call.holder; });
  return task;
}

Error Session::checkAnswer(NodeId node, const Resolution &answer) const {
  if (answer.outcome.condition.side == Side::ActionFailure && !options.dryRun)
    return failure("only a dry run can pretend how an action ends");
  bool isEdit = answer.action && answer.action->edited;
  if (std::optional<ActionRecord> fault =
          isEdit ? findFault(node, answer.value.json) : std::nullopt)
    return failure(fault->hint);
  return Error::success();
}

Error Session::accept(NodeId node, Resolution answer) {
  Call call = *callOf(graph, node);
  if (!answer.action->edited) {
    std::string card = call.holder ? "" : answer.value.json;
    // What the person saw counts, whatever the turn has set since.
    if (auto shown = offered.find(node); shown != offered.end() && card.empty())
      answer.value.json = shown->second;
    else if (Error error = filledArguments(node, call, card).moveInto(answer.value.json))
      return error;
  }
  if (std::optional<ActionRecord> fault = findFault(node, answer.value.json))
    return failure(fault->hint);
  commit({Type::Accept, node, {}, std::move(answer)});
  enqueue(node);
  return Error::success();
}

std::optional<Task> Session::callAction(NodeId node) {
  StringRef action = actionOf(graph[node]);
  if (calling.contains(node) && !retried.erase(node)) {
    interrupted.insert(node);
    return ActionTask{.node = node, .interrupted = true, .action = action};
  }
  Value arguments = accepted[node].value;
  commit({Type::Call, node});
  if (arguments.flaw == Flaw::None)
    return ActionTask{.node = node, .action = action, .arguments = std::move(arguments.json)};
  finishAction(node, {.problem = ("an argument " + describe(arguments.flaw)).str()});
  return std::nullopt;
}

void Session::finishAction(NodeId node, const StepResult &result) {
  Resolution resolution = accepted[node];
  resolution.step = budget.fit(result, false, options.secrets);
  resolution.action->status = result.succeeded() ? ActionStatus::Done : ActionStatus::Failed;
  if (!result.succeeded())
    resolution.outcome = actionFailure;
  resolve(node, std::move(resolution));
}

} // namespace dialc
