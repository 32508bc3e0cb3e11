#include "Session/Reply.h"

#include "Basic/Text.h"
#include "Emit/Markup.h"
#include "Report/Json.h"
#include "Syntax/Json.h"

namespace dialc {
namespace {

class ReplyWriter {
public:
  /// `answered` is the turn's envelope, or null.
  explicit ReplyWriter(const Item *answered) {
    SmallVector<Attribute, 4> attributes = {{"version", "0.1"}, {"actor", "system"}};
    if (uint32_t turn = 0; answered && !trimBlanks(answered->value("turn")).getAsInteger(10, turn))
      attributes.push_back({"turn", tree.keep(std::to_string(uint64_t{turn} + 1))});
    if (const Attribute *session = answered ? answered->find("session") : nullptr)
      attributes.push_back({"session", tree.keep(fitForXml(session->value))});
    envelope = tree.openImplied(Tag::Dial, 0, attributes);
  }

  void addInform(StringRef json) { addAct(Tag::Inform, Attribute{"render", "raw"}, {}, json); }

  /// `step` is how its action ended, if it ran.
  void addProposal(const Graph &graph, NodeId node, const ActionRecord &action,
                   const std::optional<StepRecord> &step, StringRef arguments);

  std::string finish() {
    tree.close(envelope, 0);
    std::string text;
    Diagnostics none;
    writeMarkup(text, tree[envelope], {}, {}, none);
    text += '\n';
    return text;
  }

private:
  void addAct(Tag tag, ArrayRef<Attribute> attributes, ArrayRef<Attribute> ofPayload,
              StringRef json) {
    size_t act = tree.openImplied(tag, 0, attributes);
    size_t payload = tree.openImplied(Tag::Payload, 0, ofPayload);
    // With these as escapes, even a reader that only searches finds no tag or reference in the
    // data.
    std::string text = replaceAll(replaceAll(json, "<", "\\u003c"), "]]>", "]]\\u003e");
    tree.addLeaf(Tag::Value, tree.keep(replaceAll(text, "{{", "{\\u007b")), {});
    tree.close(payload, 0);
    tree.close(act, 0);
  }

  Tree tree{{}, {}};
  size_t envelope;
};

StringRef sentenceFor(ActionStatus status) {
  static constexpr StringRef sentences[] = {"The action was carried out.",
                                            "The action failed.",
                                            "The proposal was invalid, and was not shown.",
                                            "The user dismissed the proposal.",
                                            "The user wrote something else instead.",
                                            "The proposal was handed to the host."};
  return sentences[static_cast<size_t>(status)];
}

/// The output as it is if it is JSON that fits in a reply, and else as a string.
std::string resultOf(const StepRecord &step) {
  JsonValue value;
  bool isJson = !readJson(step.out, 0, value, nullptr, maxJsonDepth - 2);
  return isJson && findNonXml(step.out) == npos ? compactJson(step.out)
                                                : jsonString(trimBlanks(step.out));
}

std::string errorOf(const StepRecord &step) {
  for (StringRef text : {step.problem, step.err, step.out})
    if (!isAllBlank(text))
      return trimBlanks(text).str();
  return "exit " + std::to_string(step.exit.value_or(1));
}

void ReplyWriter::addProposal(const Graph &graph, NodeId node, const ActionRecord &action,
                              const std::optional<StepRecord> &step, StringRef arguments) {
  std::string id = fitForXml(replyIdOf(graph, node));
  size_t act = tree.openImplied(
      Tag::Acknowledge, 0,
      {{"of", tree.keep(id)}, {"yield", tree.keep(id + ":" + nameOf(action.status).str())}});
  tree.addLeaf(Tag::Value, sentenceFor(action.status), {});
  tree.close(act, 0);
  addAct(Tag::Declare, Attribute{"context-key", tree.keep("outcome:" + id)},
         Attribute{"type", "application/json"}, jsonObject([&](JsonWriter &json) {
           json.key("action").string(actionOf(graph[node]));
           writeActionRecord(json, action);
           if (action.edited)
             json.key("arguments").raw(arguments);
           if (step && action.status == ActionStatus::Done)
             json.key("result").raw(resultOf(*step));
           if (action.status == ActionStatus::Failed)
             json.key("error").string(step ? errorOf(*step) : "as scripted");
         }));
}

} // namespace

std::string replyTo(const Record &record) {
  const Graph &graph = record.graph;
  ReplyWriter reply(graph.envelope);
  for (const auto &entry : record.resolutions) {
    const Resolution &resolution = entry.second;
    // An action's output stands once, in its outcome.
    if (!resolution.action || !resolution.step)
      reply.addInform(jsonObject(
          [&](JsonWriter &json) { writeResolution(json, graph, entry.first, entry.second); }));
    if (resolution.action)
      reply.addProposal(graph, entry.first, *resolution.action, resolution.step,
                        resolution.value.json);
  }
  reply.addInform(jsonObject([&](JsonWriter &json) {
    writeStatus(json, record);
    json.key("skipped").array([&] {
      for (NodeId node : record.skipped())
        json.string(graph.fullId(node));
    });
  }));
  return reply.finish();
}

std::string replyToRefused(const Compilation &compilation, const HostDescription *host,
                           const Secrets &secrets, StringRef problem) {
  constexpr size_t maxDiagnostics = 100;
  ReplyWriter reply(compilation.envelopes.empty() ? nullptr : compilation.envelopes.front());
  std::vector<const Diagnostic *> diagnostics;
  for (Severity severity : {Severity::Error, Severity::Warning})
    for (const Diagnostic &diagnostic : compilation.diagnostics)
      if (diagnostic.severity == severity && diagnostics.size() < maxDiagnostics)
        diagnostics.push_back(&diagnostic);

  // A proposal with no fault of its own is invalid for the turn's first.
  ActionRecord shared{.status = ActionStatus::Invalid, .code = "refused", .hint = problem.str()};
  if (problem.empty() && !diagnostics.empty()) {
    shared.code = infoOf(diagnostics.front()->code).name;
    shared.hint = "the whole turn was refused: " + diagnostics.front()->message;
  }
  for (const CheckedGraph &checked : ArrayRef<CheckedGraph>(compilation.graphs).take_front())
    for (NodeId act : checked.graph.outer().nodes) {
      std::optional<Call> call = callOf(checked.graph, act);
      if (!call)
        continue;
      std::string buffer;
      std::vector<CallFault> faults =
          checkCall(host, call->action, writtenArguments(*call, buffer), {.references = true});
      ActionRecord record = faults.empty() ? shared : invalidBecause(faults);
      record.hint = secrets.mask(record.hint);
      reply.addProposal(checked.graph, act, record, {}, {});
    }

  Locator locator(compilation.source.text);
  reply.addInform(secrets.maskJson(jsonObject([&](JsonWriter &json) {
    json.key("status").string("refused");
    if (!problem.empty())
      json.key("error").string(problem);
    json.key("diagnostics").array([&] {
      for (const Diagnostic *diagnostic : diagnostics)
        writeDiagnostic(json, *diagnostic, compilation.source, locator);
    });
  })));
  return reply.finish();
}

} // namespace dialc
