#include "Run/Trace.h"

namespace dialc {

void Trace::write(StringRef type, function_ref<void(JsonWriter &)> writeMembers) {
  if (!out)
    return;
  JsonWriter json(*out);
  json.object([&] {
    json.key("type").string(type);
    writeMembers(json);
  });
  *out << '\n';
}

void Trace::started(NodeId node) {
  write("start", [&](JsonWriter &json) { json.key("node").string(graph.fullId(node)); });
}

void Trace::resolved(NodeId node, const Resolution &resolution) {
  write("resolve", [&](JsonWriter &json) {
    writeResolution(json, graph, node, resolution);
    json.key("fired").array([&] {
      forEachFired(graph, node, resolution.outcome,
                   [&](const Yield &yield) { json.string(graph[yield.event].name); });
    });
  });
}

void Trace::ended(const Record &record) {
  for (const auto &entry : record.waiting)
    write("wait", [&](JsonWriter &json) {
      json.key("node").string(graph.fullId(entry.first));
      json.key("reason").string(entry.second);
    });
  for (NodeId node : record.skipped())
    write("skip", [&](JsonWriter &json) {
      json.key("node").string(graph.fullId(node));
      json.key("missing").strings(record.missing(node));
    });
  write("end", [&](JsonWriter &json) { json.key("status").string(nameOf(record.status())); });
  flush();
}

void Trace::flush() {
  if (out)
    out->flush();
}

} // namespace dialc
