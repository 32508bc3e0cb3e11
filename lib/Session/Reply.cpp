#include "Session/Reply.h"

#include "Basic/Text.h"
#include "Commands/Slots.h"
#include "Emit/Markup.h"
#include "Report/Json.h"
#include "Session/StepResult.h"
#include "Syntax/Json.h"

namespace dialc {
namespace {

/// How much of each thing a reply keeps.
struct Room {
  size_t textBytes = SIZE_MAX;
  /// Of results, of diagnostics, and of the names in a list.
  size_t items = SIZE_MAX;
};

/// Shortens the texts until the reply fits, and if that is not enough, the lists.
std::string fitReply(size_t limit, function_ref<std::string(Room)> write) {
  constexpr size_t shortestText = 256;
  constexpr size_t shortestItem = 64;
  if (limit == 0)
    return write({});
  for (Room room{limit / 4, limit / shortestItem};;) {
    std::string reply = write(room);
    if (reply.size() <= limit || room.items == 0)
      return reply;
    size_t &reduced = room.textBytes > shortestText ? room.textBytes : room.items;
    // One step goes most of the way, since the size is roughly in proportion.
    reduced = static_cast<size_t>(static_cast<double>(reduced) *
                                  std::clamp(0.95 * limit / reply.size(), 0.25, 0.9));
  }
}

std::string fitJson(StringRef json, size_t bytes) {
  return json.size() <= bytes ? json.str() : jsonString(cutMiddle(valueText(json), bytes));
}

class ReplyWriter {
public:
  /// `answered` is the turn's envelope, or null.
  ReplyWriter(const Item *answered, Room room) : room(room) {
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

  void addResult(const Graph &graph, NodeId node, const Resolution &resolution);
  /// For a node that has not resolved, and never will in this reply.
  void addUnresolved(const Graph &graph, NodeId node, ActionStatus status);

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

  Room room;
  Tree tree{{}, {}};
  size_t envelope;
};

StringRef sentenceFor(ActionStatus status) {
  static constexpr StringRef sentences[] = {
      "The action was carried out.",
      "The action failed.",
      "The proposal was invalid, and was not shown.",
      "The user dismissed the proposal.",
      "The user wrote something else instead.",
      "The proposal was handed to the host.",
      "It started and never ended, so it may have happened. Check before you try it again."};
  return sentences[std::to_underlying(status)];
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
           ActionRecord fitted = action;
           for (std::string *text : {&fitted.hint, &fitted.message})
             *text = cutMiddle(*text, room.textBytes);
           writeActionRecord(json, fitted);
           if (action.edited)
             json.key("arguments").raw(fitJson(arguments, room.textBytes));
           if (step && action.status == ActionStatus::Done) {
             json.key("result").raw(fitJson(resultOf(*step), room.textBytes));
             if (!isAllBlank(step->err))
               json.key("text").string(cutMiddle(trimBlanks(step->err), room.textBytes));
           }
           if (action.status == ActionStatus::Failed)
             json.key("error").string(step ? cutMiddle(errorOf(*step), room.textBytes)
                                           : "as scripted");
         }));
}

void ReplyWriter::addResult(const Graph &graph, NodeId node, const Resolution &resolution) {
  // An action's output stands once, in its outcome.
  if (!resolution.action || !resolution.step) {
    Resolution fitted{.outcome = resolution.outcome,
                      .value = {fitJson(resolution.value.json, room.textBytes)},
                      .action = resolution.action};
    if (const std::optional<StepRecord> &step = resolution.step)
      fitted.step = {step->exit, cutMiddle(step->out, room.textBytes),
                     cutMiddle(step->err, room.textBytes),
                     cutMiddle(step->problem, room.textBytes)};
    addInform(jsonObject([&](JsonWriter &json) { writeResolution(json, graph, node, fitted); }));
  }
  if (resolution.action)
    addProposal(graph, node, *resolution.action, resolution.step, resolution.value.json);
}

void ReplyWriter::addUnresolved(const Graph &graph, NodeId node, ActionStatus status) {
  if (graph[node].isProposal)
    return addProposal(graph, node, {status}, {}, {});
  addInform(jsonObject([&](JsonWriter &json) {
    json.key("node").string(graph.fullId(node));
    json.key("outcome").string(nameOf(status));
    json.key("note").string(status == ActionStatus::Dismissed ? "The user did not let it run."
                                                              : sentenceFor(status));
  }));
}

std::optional<ActionStatus> unresolvedStatus(const Record &record, NodeId node,
                                             const ReplyStyle &style) {
  if (record.nodes[node].isUnfinished())
    return ActionStatus::Interrupted;
  if (record.nodes[node].phase == Phase::Declined || style.declined.contains(node))
    return record.scheduler.stateOf(node) == Scheduler::State::Ready
               ? std::optional(ActionStatus::Dismissed)
               : std::nullopt;
  const Node &act = record.graph[node];
  bool isOpen = record.scheduler.isPending(node) && act.kind != Tag::Step &&
                (act.kind != Tag::Suggest || record.nodes[node].isActionable);
  return style.isSuperseded && isOpen ? std::optional(ActionStatus::Superseded) : std::nullopt;
}

std::string writeReply(const Record &record, const ReplyStyle &style, Room room) {
  const Graph &graph = record.graph;
  // What went wrong is the last to be left out, and then what an action did.
  auto rankOf = [&](NodeId node) {
    auto ended = record.resolutions.find(node);
    if (ended == record.resolutions.end() || !ended->second.isPositive())
      return 0;
    return ended->second.action ? 1 : 2;
  };
  std::vector<NodeId> reported;
  llvm::copy_if(graph.allNodes(), std::back_inserter(reported), [&](NodeId node) {
    return record.resolutions.contains(node) || unresolvedStatus(record, node, style);
  });
  size_t omitted = reported.size() - std::min(reported.size(), room.items);
  bool omitsTrouble = false;
  if (omitted > 0) {
    llvm::stable_sort(reported, [&](NodeId a, NodeId b) { return rankOf(a) < rankOf(b); });
    omitsTrouble = rankOf(reported[room.items]) == 0;
    reported.resize(room.items);
    llvm::sort(reported);
  }

  ReplyWriter reply(graph.envelope, room);
  for (NodeId node : reported) {
    if (auto ended = record.resolutions.find(node); ended != record.resolutions.end())
      reply.addResult(graph, node, ended->second);
    if (std::optional<ActionStatus> status = unresolvedStatus(record, node, style))
      reply.addUnresolved(graph, node, *status);
  }
  reply.addInform(jsonObject([&](JsonWriter &json) {
    auto writeIds = [&](StringRef key, ArrayRef<NodeId> nodes) {
      omitted += nodes.size() - std::min(nodes.size(), room.items);
      json.key(key).array([&] {
        for (NodeId node : nodes.take_front(room.items))
          json.string(graph.fullId(node));
      });
    };
    StringRef status = record.stopped ? nameOf(ActionStatus::Interrupted) : nameOf(record.status());
    json.key("status").string(style.isSuperseded && status == nameOf(Status::Waiting)
                                  ? nameOf(ActionStatus::Superseded)
                                  : status);
    writeIds("waiting", style.isSuperseded ? std::vector<NodeId>() : record.waiting());
    writeIds("skipped", record.skipped());
    if (!record.mendedFaults.empty())
      json.key("mended").strings(
          ArrayRef<std::string>(record.mendedFaults).take_front(std::min<size_t>(room.items, 20)));
    if (omitted > 0)
      json.key("cut").string(
          countOf(omitted, "more node") + " left out, to keep this short" +
          (omitsTrouble ? "; some of them failed, or were interrupted and may have happened" : ""));
  }));
  return reply.finish();
}

std::string writeRefusal(const Compilation &compilation, const HostDescription *host,
                         const Secrets &secrets, StringRef problem, Room room) {
  size_t maxDiagnostics = std::min<size_t>(room.items, 100);
  size_t proposals = 0;
  ReplyWriter reply(compilation.envelopes.empty() ? nullptr : compilation.envelopes.front(), room);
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
      if (!call || ++proposals > room.items)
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

} // namespace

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

std::string replyTo(const Record &record, const ReplyStyle &style) {
  return fitReply(style.limit, [&](Room room) { return writeReply(record, style, room); });
}

std::string replyToRefused(const Compilation &compilation, const HostDescription *host,
                           const Secrets &secrets, StringRef problem, const ReplyStyle &style) {
  return fitReply(style.limit, [&](Room room) {
    return writeRefusal(compilation, host, secrets, problem, room);
  });
}

} // namespace dialc
