#include "Api/Tasks.h"

#include "Api/StepCommand.h"
#include "Emit/Plan.h"
#include "IR/Payload.h"
#include "Schema/Vocabulary.h"
#include "Syntax/TextValue.h"

namespace dialc::api {
namespace {

void writeHead(JsonWriter &json, const Graph &graph, NodeId node, StringRef type) {
  json.key("type").string(type);
  json.key("node").string(graph.fullId(node));
  json.key("kind").string(kindName(graph[node].kind));
  writeNodeAttributes(json, graph[node]);
}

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

} // namespace

void writeTask(JsonWriter &json, const Session &session, const ShowTask &task) {
  writeHead(json, session.record().graph, task.node, "show");
  writeContent(json, task.content);
}

void writeTask(JsonWriter &json, const Session &session, const AskTask &task) {
  const Graph &graph = session.record().graph;
  writeHead(json, graph, task.node, "ask");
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

void writeTask(JsonWriter &json, const Session &session, const BlockTask &task) {
  const Graph &graph = session.record().graph;
  writeHead(json, graph, task.node, "consent");
  json.key("envs").strings(task.needsConsent);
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
        writeValues(json.key("values"), session.preview(step));
      });
  });
}

void writeTask(JsonWriter &json, const Session &session, const StepTask &task) {
  const Graph &graph = session.record().graph;
  const Node &step = graph[task.node];
  writeHead(json, graph, task.node, task.interrupted ? "interrupted" : "step");
  json.key("interrupted").boolean(task.interrupted);
  if (task.interrupted)
    return;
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
  json.key("context").raw(session.context().asJson());
  if (!task.directory.empty())
    json.key("directory").string(task.directory);
}

void writeTask(JsonWriter &json, const Session &session, const ActionTask &task) {
  writeHead(json, session.record().graph, task.node, task.interrupted ? "interrupted" : "action");
  json.key("interrupted").boolean(task.interrupted);
  if (task.interrupted)
    return;
  json.key("action").string(task.action);
  json.key("arguments").raw(task.arguments);
  json.key("argumentsJson").string(task.arguments);
  json.key("context").raw(session.context().asJson());
}

} // namespace dialc::api
