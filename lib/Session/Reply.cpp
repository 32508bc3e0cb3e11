#include "Session/Reply.h"

#include "Basic/Text.h"
#include "Emit/Markup.h"

namespace dialc {

std::string replyTo(const Record &record) {
  const Graph &graph = record.graph;
  Tree tree({}, {});
  SmallVector<Attribute, 4> attributes = {{"version", "0.1"}, {"actor", "system"}};
  if (uint32_t turn = 0; !trimBlanks(graph.envelope->value("turn")).getAsInteger(10, turn))
    attributes.push_back({"turn", tree.keep(std::to_string(uint64_t{turn} + 1))});
  if (const Attribute *session = graph.envelope->find("session"))
    attributes.push_back({"session", tree.keep(fitForXml(session->value))});
  size_t envelope = tree.openImplied(Tag::Dial, 0, attributes);

  auto inform = [&](function_ref<void(JsonWriter &)> writeMembers) {
    size_t act = tree.openImplied(Tag::Inform, 0, Attribute{"render", "raw"});
    size_t payload = tree.openImplied(Tag::Payload, 0, {});
    // With `<` as an escape, even a reader that only searches for tags finds none in the data.
    tree.addLeaf(Tag::Value,
                 tree.keep(replaceAll(replaceAll(jsonObject(writeMembers), "<", "\\u003c"), "]]>",
                                      "]]\\u003e")),
                 {});
    tree.close(payload, 0);
    tree.close(act, 0);
  };
  for (const auto &entry : record.resolutions)
    inform([&](JsonWriter &json) { writeResolution(json, graph, entry.first, entry.second); });
  inform([&](JsonWriter &json) {
    json.key("status").string(nameOf(record.status()));
    json.key("waiting").array([&] {
      for (NodeId node : record.waiting())
        json.string(graph.fullId(node));
    });
    json.key("skipped").array([&] {
      for (NodeId node : record.skipped())
        json.string(graph.fullId(node));
    });
  });
  tree.close(envelope, 0);

  std::string text;
  Diagnostics none;
  writeMarkup(text, tree[envelope], {}, {}, none);
  text += '\n';
  return text;
}

} // namespace dialc
