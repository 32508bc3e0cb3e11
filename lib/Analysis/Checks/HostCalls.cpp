// unpaired-proposal, unknown-action, invalid-arguments and dangling-ref
#include "Analysis/Pass.h"
#include "Basic/Text.h"
#include "IR/Calls.h"
#include "IR/LooseJson.h"
#include "IR/Payload.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// Whether the node is a declare of arguments that follows no proposal.
bool holdsUnpairedArguments(const PassContext &context, NodeId node) {
  const Graph &graph = context.graph;
  // A page of documentation may show the declare on its own.
  bool isShownAlone =
      context.options.isExample && node.index == 0 && graph.envelope->tag == Tag::Document;
  return graph[node].kind == Tag::Declare && isArgumentsKey(graph[node].contextKey()) &&
         !declaresArguments(graph, node) && !isShownAlone;
}

void reportUnpaired(const PassContext &context, NodeId declare) {
  const Graph &graph = context.graph;
  const Attribute *key = graph[declare].keyAttribute;
  bool followsSuggest = declare.index > 0 && graph[NodeId(declare.index - 1)].kind == Tag::Suggest;
  context
      .report(Code::UnpairedProposal, declare, key->valueRange,
              quote(key->value) + " holds arguments, but is not right after a proposal")
      .withHelp(
          followsSuggest
              ? R"(give the suggest before it an action="…")"
              : R"(move it to right after its <dial-suggest action="…">, or use a key that does not end in 'Suggestion')");
}

/// A proposal does not wait for its arguments, so a condition on them alone would hold nothing up.
void checkCondition(const PassContext &context, NodeId declare) {
  const Graph &graph = context.graph;
  NodeId proposal(declare.index - 1);
  const Attribute *observe = graph[declare].item->find("observe");
  if (!observe || isAllBlank(observe->value) || !isAllBlank(graph[proposal].item->value("observe")))
    return;
  for (const Yield &yield : graph.yieldsOf(proposal))
    for (const Observe &observed : graph.observesOf(declare))
      if (observed.event == yield.event)
        return;
  context
      .report(Code::UnpairedProposal, declare, observe->valueRange,
              "the arguments wait for " + quote(observe->value) + ", but " +
                  graph.describe(proposal) + " is offered at once")
      .withHelp("move the observe to the suggest");
}

/// Whether an object opens anywhere in prose.
bool holdsObject(StringRef text) {
  for (size_t at = text.find('{'); at != npos; at = text.find('{', at + 1)) {
    StringRef rest = text.substr(skipBlanks(text, at + 1));
    StringRef key = rest.take_while(isIdentifierByte);
    bool followsBrace = at > 0 && (text[at - 1] == '{' || text[at - 1] == '$');
    if (!followsBrace && (key.empty() ? rest.find_first_of("\"'\\") == 0
                                      : startsWith(rest.drop_front(key.size()), ": ")))
      return true;
  }
  return false;
}

/// Reports JSON in a proposal that has no arguments, since its action would be called without it.
bool reportStrayArguments(const PassContext &context, NodeId proposal) {
  const Item &suggest = *context.graph[proposal].item;
  const Item *payload = suggest.firstChild(Tag::Payload);
  std::string buffer;
  const Item &element =
      payload && looksLikeJson(decodedText(*payload, buffer)) ? *payload : suggest;
  StringRef text = decodedText(element, buffer);
  if (!holdsObject(text) || (context.options.isExample && isJsonSketch(text)))
    return false;
  Diagnostic &stray =
      context
          .report(Code::InvalidArguments, proposal, textRange(element),
                  "this JSON is only text, so " + quote(suggest.value("action")) +
                      " would get no arguments")
          .withHelp("put the arguments in a <dial-payload> with no type; if there are none, give "
                    "that {}");
  if (suggest.descendantCount == 1 && (!checkJsonWithReferences(text) || !mendJson(text).empty())) {
    Range range = suggest.descendants().front().range;
    stray.withFix(Safety::Safe, {range.begin, range.begin}, "<dial-payload>")
        .withFix(Safety::Safe, {range.end, range.end}, "</dial-payload>");
  }
  return true;
}

void reportFault(const PassContext &context, NodeId node, const Call &call, StringRef arguments,
                 const CallFault &fault) {
  bool mayBeTemplate = fault.isUnreadable && context.options.isExample;
  if (mayBeTemplate && isJsonSketch(arguments))
    return;
  Range range = context.graph[node].item->find("action")->valueRange;
  if (size_t offset = fault.place.data() - arguments.data(); call.holder)
    range = fault.place.empty() ? call.holder->nameRange()
                                : Range(sourceOffset(*call.holder, offset),
                                        sourceOffset(*call.holder, offset + fault.place.size()));
  Diagnostic &diagnostic = context.report(fault.code, node, range, fault.message);
  diagnostic.withHelp(fault.help);
  if (!call.holder && context.graph[node].kind == Tag::Suggest)
    diagnostic.help +=
        R"(, in a <dial-declare context-key="…Suggestion">{…}</dial-declare> right after the suggest)";
  if (mayBeTemplate)
    diagnostic.severity = Severity::Warning;
  Safety safest = mayBeTemplate ? Safety::Guess : Safety::Safe;
  if (call.holder && fault.replacement)
    addTextFix(diagnostic, std::max(safest, fault.safety), *call.holder,
               Edit{rangeIn(arguments, fault.replaced), *fault.replacement});
  else if (call.holder && fault.isUnreadable)
    addTextFix(diagnostic, safest, *call.holder, mendJson(arguments));
}

void checkCallOf(const PassContext &context, NodeId node, const Call &call,
                 bool argumentsMayBeLost) {
  const HostDescription *host = context.options.host.get();
  StringRef server = serverOf(context.graph[node]);
  const HostAction *action = findAction(host, call.action, server);
  if (auto unknown =
          action ? std::nullopt : checkActionName(host, call.action, server, context.speller)) {
    Range range = context.graph[node].item->find("action")->valueRange;
    Diagnostic &diagnostic = context.report(unknown->code, node, range, unknown->message);
    diagnostic.withHelp(unknown->help);
    if (unknown->replacement && unknown->replacement->find_first_of("<&\"'") == npos &&
        context.source.slice(range.begin, range.end) == call.action)
      diagnostic.withFix(unknown->safety, range, *unknown->replacement);
  }
  // The host makes the arguments from the card that is chosen.
  if (call.holder ? call.holder->boundsGuessed : call.hasCards || argumentsMayBeLost)
    return;
  if (!call.holder && context.graph[node].isProposal && reportStrayArguments(context, node))
    return;
  std::string buffer;
  StringRef arguments = writtenArguments(call, buffer);
  Placeholders placeholders{.references = true, .refs = context.graph[node].kind != Tag::Step};
  for (const CallFault &fault : checkArguments(action, arguments, placeholders, context.speller))
    reportFault(context, node, call, arguments, fault);
}

} // namespace

void checkHostCalls(const PassContext &context) {
  const Graph &graph = context.graph;
  const HostDescription *host = context.options.host.get();
  // Arguments that have strayed from their proposal are one fault, and not missing as well.
  bool argumentsMayBeLost = graph.envelope->hasSyntaxError;
  for (NodeId node : graph.outer().nodes)
    if (holdsUnpairedArguments(context, node)) {
      reportUnpaired(context, node);
      argumentsMayBeLost = true;
    }

  for (NodeId node : graph.allNodes()) {
    if (std::optional<Call> call = callOf(graph, node)) {
      checkCallOf(context, node, *call, argumentsMayBeLost);
    } else if (declaresArguments(graph, node)) {
      checkCondition(context, node);
    } else if (host && host->describesActions() && graph[node].kind == Tag::Step &&
               isMcpEnv(graph[node].item->value("env"))) {
      context
          .report(Code::UnknownAction, node, graph.place(node),
                  graph.describe(node) + " names no action")
          .withHelp(R"(add action="…", and write its arguments as a JSON object in the step)");
    }
  }
}

} // namespace dialc
