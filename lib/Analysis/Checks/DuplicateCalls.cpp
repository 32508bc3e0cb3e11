// duplicate-call
#include "Analysis/Pass.h"
#include "Commands/Http/Request.h"
#include "Host/Assertion.h"
#include "IR/Calls.h"
#include "IR/Mentions.h"
#include "IR/Payload.h"
#include "Syntax/TextValue.h"

#include <map>

namespace dialc {
namespace {

bool isWritingRequest(StringRef text) {
  HttpRequest request;
  return !readHttpRequest(text, request) && request.method != "GET" && request.method != "HEAD" &&
         request.method != "OPTIONS";
}

/// The same text for two nodes that have the same effect; empty for a node that is no call.
std::string effectOf(const Graph &graph, NodeId node) {
  const Item &item = *graph[node].item;
  if (graph[node].env == Env::Http)
    return textValue(item);
  std::optional<Call> call = callOf(graph, node);
  if (!call)
    return "";
  std::string effect = (item.value("env") + " " + call->action + " ").str();
  std::string buffer;
  // With no arguments, a host has only the text and the cards to tell two proposals apart.
  if (!call->holder)
    return effect + textValue(item) +
           (call->hasCards ? textValue(*item.firstChild(Tag::Payload)) : "");
  if (checkJsonWithReferences(writtenArguments(*call, buffer)))
    return "";
  std::string arguments = argumentsOf(*call);
  JsonValue value;
  readJson(arguments, maxJsonDepth, value);
  return effect + canonicalJson(value);
}

void checkScope(const PassContext &context, ArrayRef<NodeId> calls) {
  const Graph &graph = context.graph;
  std::map<std::pair<std::string, SmallVector<EventId, 2>>, NodeId> firsts;
  for (NodeId node : calls) {
    std::string effect = effectOf(graph, node);
    auto [first, isNew] = firsts.try_emplace({effect, observedEvents(graph, node)}, node);
    if (isNew || effect.empty() || (graph[node].env == Env::Http && !isWritingRequest(effect)))
      continue;
    context
        .report(Code::DuplicateCall, node, graph.place(node),
                graph.describe(node) + " makes the same call as " + graph.describe(first->second))
        .withNote(graph.place(first->second), "this starts on the same events")
        .withHelp("remove it; to make the call twice, let it observe a name of the first");
  }
}

} // namespace

void checkDuplicateCalls(const PassContext &context) {
  const Graph &graph = context.graph;
  for (const Scope &scope : graph.scopes) {
    SmallVector<NodeId> calls;
    for (NodeId node : scope.nodes)
      if (graph[node].env == Env::Http || callOf(graph, node))
        calls.push_back(node);
    if (calls.size() > 1)
      checkScope(context, calls);
  }
}

} // namespace dialc
