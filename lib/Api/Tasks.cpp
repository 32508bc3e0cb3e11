#include "Api/Tasks.h"

#include "Api/StepCommand.h"
#include "Emit/Plan.h"
#include "IR/Payload.h"
#include "Schema/Vocabulary.h"
#include "Syntax/TextValue.h"

namespace dialc::api {
namespace {

void writePayload(JsonWriter &json, const Item &payload, StringRef value) {
  json.object([&] {
    json.key("type").string(valueOrDefault(payload, "type"));
    if (const Attribute *encoding = payload.find("encoding"))
      json.key("encoding").string(encoding->value);
    json.key("value").raw(value);
  });
}

void writeContent(JsonWriter &json, const Content &content) {
  json.key("text").string(content.text);
  json.key("payloads").array([&] {
    for (const auto &[item, text] : content.payloads)
      writePayload(json, *item, isJsonPayload(*item) ? text : jsonString(text));
  });
}

void write(JsonWriter &json, const Session &, const ShowTask &task) {
  writeContent(json, task.content);
}

void write(JsonWriter &json, const Session &session, const AskTask &task) {
  const Graph &graph = session.record().graph;
  writeContent(json, task.content);
  json.key("options").array([&] {
    const std::string *label = task.content.labels.data();
    for (OptionId option : graph[task.node].options)
      json.object([&] {
        json.key("value").string(graph[option].value);
        json.key("text").string(*label++);
        json.key("default").boolean(graph[option].item->flag("default"));
        json.key("disabled").boolean(!graph[option].enabled);
      });
  });
  if (task.deadline)
    json.key("deadline").number(*task.deadline);
  if (!task.arguments.empty()) {
    json.key("action").string(actionOf(graph[task.node]));
    json.key("arguments").raw(task.arguments);
  }
}

void write(JsonWriter &json, const Session &session, const BlockTask &task) {
  const Graph &graph = session.record().graph;
  json.key("envs").strings(task.envs);
  json.key("destructive").boolean(task.isDestructive);
  json.key("steps").array([&] {
    for (NodeId step : task.steps)
      json.object([&] {
        json.key("node").string(graph.fullId(step));
        json.key("env").string(graph.envName(step));
        writeNodeAttributes(json, graph[step]);
        json.key("text").string(textValue(*graph[step].item));
        json.key("payloads").array([&] {
          for (const Item &child : graph[step].item->children())
            if (child.tag == Tag::Payload)
              writePayload(json, child, payloadAsJson(child));
        });
        writeValues(json.key("values"), session.binder().preview(step));
      });
  });
}

void write(JsonWriter &json, const Session &session, const StepTask &task) {
  const Graph &graph = session.record().graph;
  const Node &step = graph[task.node];
  json.key("interrupted").boolean(false);
  json.key("env").string(graph.envName(task.node));
  json.key("text").string(task.text);
  writeStepCommand(json, session, task);
  json.key("payloads").array([&] {
    const std::string *value = task.payloads.data();
    for (const Item &child : step.item->children())
      if (child.tag == Tag::Payload)
        writePayload(json, child, *value++);
  });
  if (!task.arguments.empty())
    json.key("arguments").raw(task.arguments);
  json.key("contextVersion").number(static_cast<int64_t>(task.contextVersion));
  if (!task.directory.empty())
    json.key("directory").string(task.directory);
}

void write(JsonWriter &json, const Session &, const ActionTask &task) {
  json.key("interrupted").boolean(false);
  json.key("action").string(task.action);
  json.key("arguments").raw(task.arguments);
  json.key("argumentsJson").string(task.arguments);
  json.key("contextVersion").number(static_cast<int64_t>(task.contextVersion));
}

void write(JsonWriter &json, const Session &session, const SyntaxTask &task) {
  const Graph &graph = session.record().graph;
  json.key("scripts").array([&] {
    for (const Script &script : task.scripts)
      json.object([&] {
        json.key("node").string(graph.fullId(script.step));
        json.key("env").string(graph.envName(script.step));
        json.key("command").string(script.text);
      });
  });
}

void write(JsonWriter &json, const Session &session, const InterruptedTask &task) {
  const Graph &graph = session.record().graph;
  json.key("interrupted").boolean(true);
  if (const std::unique_ptr<Resolution> &yes = session.record().nodes[task.node].answer) {
    json.key("action").string(actionOf(graph[task.node]));
    json.key("arguments").raw(yes->value.json);
  }
}

void write(JsonWriter &, const Session &, const CancelTask &) {}
void write(JsonWriter &, const Session &, const SaveTask &) {}

} // namespace

StringRef actionNameOf(const Session &session, NodeId node) {
  const Node &caller = session.record().graph[node];
  const HostAction *action = findAction(session.host(), actionOf(caller), serverOf(caller));
  return action ? action->name : actionOf(caller);
}

std::string variablesJson(const Context &context, size_t version) {
  return jsonObject([&](JsonWriter &json) {
    for (const auto &[name, text] : context.variables(version))
      if (text)
        json.key(name).string(*text);
  });
}

StringRef taskType(const Task &task, bool asAction) {
  constexpr StringRef types[] = {"show",   "ask",         "syntax", "consent", "step",
                                 "action", "interrupted", "cancel", "save"};
  static_assert(std::size(types) == std::variant_size_v<Task>);
  return asAction && std::holds_alternative<StepTask>(task) ? "action" : types[task.index()];
}

void writeTask(JsonWriter &json, const Session &session, const Task &task, bool asAction) {
  const Graph &graph = session.record().graph;
  if (NodeId node = nodeOf(task)) {
    json.key("node").string(graph.fullId(node));
    json.key("kind").string(kindName(graph[node].kind));
    writeNodeAttributes(json, graph[node]);
  }
  if (const auto *step = std::get_if<StepTask>(&task); step && asAction)
    return write(json, session,
                 ActionTask{step->node, actionNameOf(session, step->node), step->arguments,
                            step->contextVersion});
  std::visit([&](const auto &own) { write(json, session, own); }, task);
}

} // namespace dialc::api
