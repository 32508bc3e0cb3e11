#include "Conversation/Outputs.h"

#include "Basic/Document.h"
#include "IR/Payload.h"
#include "Schema/Vocabulary.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

using Kind = Output::Kind;

Output event(Kind kind, StringRef id, StringRef json) {
  return {kind, id.str(), jsonObject([&](JsonWriter &frame) {
            frame.key("type").string("event");
            frame.key("event").raw(json);
          })};
}

/// For an event that carries a user's JSON.
Output event(Kind kind, StringRef type, StringRef id, function_ref<void(JsonWriter &)> members) {
  return event(kind, id, jsonObject([&](JsonWriter &json) {
                 json.key("type").string(type);
                 json.key("id").string(id);
                 members(json);
               }));
}

void writeContexts(JsonWriter &json, const Item &delegate) {
  json.array([&] {
    for (const Item &context : delegate.children())
      if (context.tag == Tag::Context)
        json.object([&] {
          json.key("text").string(textValue(context));
          json.key("payloads").array([&] {
            for (const Item &payload : context.children())
              if (payload.tag == Tag::Payload)
                json.raw(payloadAsJson(payload));
          });
        });
  });
}

} // namespace

Output repeatedEvent(StringRef json) { return event(Kind::Event, "", json); }

Output textEvent(StringRef id, StringRef text) {
  return event(Kind::Event, "text", id, [&](JsonWriter &json) { json.key("text").string(text); });
}

Output resetEvent(ArrayRef<std::string> ids) {
  return event(Kind::Event, "", toText({{"type", "reset"}, {"ids", ids.vec()}}));
}

Output showEvent(const HostedTurn &turn, const Graph &graph, StringRef id, const ShowTask &task) {
  return event(Kind::Event, "show", id, [&](JsonWriter &json) {
    json.key("render").string(valueOrDefault(*graph[task.node].item, "render"));
    turn.write(json, task);
  });
}

Output questionEvent(const HostedTurn &turn, const Graph &graph, StringRef id, const Task &task) {
  const Node &node = graph[nodeOf(task)];
  bool isDelegate = node.kind == Tag::Delegate;
  return event(Kind::Question, isDelegate ? "delegate" : turn.typeOf(task), id,
               [&](JsonWriter &json) {
                 turn.write(json, task);
                 if (!isDelegate)
                   return;
                 json.key("to").string(node.item->value("to"));
                 json.key("intent").string(node.item->value("intent"));
                 writeContexts(json.key("context"), *node.item);
               });
}

Output startEvent(const Graph &graph, StringRef id, NodeId node) {
  Json start = {{"type", "start"}, {"id", id}, {"node", graph.fullId(node)}};
  if (graph[node].kind == Tag::Step)
    start["env"] = graph.envName(node);
  if (StringRef action = actionOf(graph[node]); !action.empty())
    start["action"] = action;
  return event(Kind::Event, id, toText(start));
}

Output resultEvent(const Graph &graph, StringRef id, NodeId node, const Resolution &resolution) {
  assert(resolution.step);
  return event(Kind::Event, "result", id, [&](JsonWriter &json) {
    const StepRecord &step = *resolution.step;
    json.key("node").string(graph.fullId(node));
    json.key("ok").boolean(resolution.isPositive());
    json.key("output").raw(callOf(graph, node) ? resultOf(step) : jsonString(step.out));
    if (!resolution.isPositive())
      json.key("error").string(errorOf(step));
  });
}

Output endEvent(const Ending &ending, std::optional<Time> deadline) {
  Json end = {{"type", "end"}, {"status", ending.status}};
  if (deadline)
    end["deadline"] = *deadline;
  if (!ending.reason.empty())
    end["reason"] = ending.reason;
  return event(Kind::End, "", toText(end));
}

Output modelTask(StringRef id, StringRef system, const std::deque<Round> &history,
                 ArrayRef<Round> unanswered) {
  // The whole history goes out with each call, so this is written as plans are.
  return {Kind::Task, id.str(), jsonObject([&](JsonWriter &json) {
            auto writeMessage = [&](StringRef role, StringRef content) {
              if (!content.empty())
                json.object([&] {
                  json.key("role").string(role);
                  json.key("content").string(content);
                });
            };
            auto writeRound = [&](const Round &round) {
              writeMessage("user", round.user);
              writeMessage("assistant", round.assistant);
            };
            json.key("type").string("model");
            json.key("id").string(id);
            json.key("system").string(system);
            json.key("messages").array([&] {
              llvm::for_each(history, writeRound);
              llvm::for_each(unanswered, writeRound);
            });
          })};
}

Output workTask(const HostedTurn &turn, StringRef id, StringRef key, const Task &task) {
  return {Kind::Task, id.str(), jsonObject([&](JsonWriter &json) {
            json.key("type").string(turn.typeOf(task));
            json.key("id").string(id);
            if (!key.empty())
              json.key("key").string(key);
            turn.write(json, task);
          })};
}

Output cancelTask(StringRef id) {
  return {Kind::Task, id.str(), toText({{"type", "cancel"}, {"id", id}})};
}

Output saveTask(uint64_t revision) {
  return {Kind::Task, "", toText({{"type", "save"}, {"revision", revision}})};
}

} // namespace dialc
