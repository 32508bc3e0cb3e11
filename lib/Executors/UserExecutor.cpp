#include "Emit/Plan.h"
#include "Executors/Executors.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

void writeBlock(JsonWriter &json, const Graph &graph, NodeId block) {
  const Item &item = *graph[block].item;
  json.key("id").string(graph.fullId(block));
  for (StringRef name : {"by", "unit"})
    if (const Attribute *attribute = item.find(name))
      json.key(name).string(attribute->value);
  json.key("yields").array([&] {
    for (const Item &child : item.children())
      if (child.tag == Tag::Yield)
        json.object([&] {
          for (const Attribute &attribute : child.attributes())
            json.key(attribute.name).string(attribute.value);
          json.key("text").string(textValue(child));
        });
  });
}

Expected<Launch> prepareUserStep(const StepInput &input) {
  const StepTask &task = input.task;
  const Node &step = input.graph[task.node];
  StringRef env = writtenEnvOf(step);
  std::string description = jsonObject([&](JsonWriter &json) {
    json.key("id").string(input.graph.fullId(task.node));
    json.key("env").string(env);
    writeNodeContent(json, step);
    writeValues(json.key("values"), task.values);
    json.key("filled").string(task.filled);
    if (!task.payloads.empty())
      json.key("filledPayloads").array([&] {
        for (const std::string &payload : task.payloads)
          json.raw(payload);
      });
    json.key("block").object(
        [&] { writeBlock(json, input.graph, input.graph.blockOf(task.node)); });
    json.key("context").raw(input.context.asJson());
  });
  return Launch{.arguments = {"bash", "-c", *commandFor(env, input.options)},
                .input = description + "\n"};
}

Expected<std::string> userProgram(const ExecutorOptions &) { return "bash"; }

} // namespace

constexpr Executor userExecutor = {"", prepareUserStep, userProgram};

} // namespace dialc
