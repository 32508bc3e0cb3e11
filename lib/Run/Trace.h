// `--trace`: a line of JSON for each thing that happens.
#pragma once

#include "Run/Record.h"

namespace dialc {

class Trace {
public:
  explicit Trace(const Graph &graph) : graph(graph) {}

  /// With no stream, nothing is written.
  void writeTo(raw_ostream *stream) { out = stream; }
  void started(NodeId node);
  void resolved(NodeId node, const Resolution &resolution);
  void ended(const Record &record);
  void flush();

private:
  void write(StringRef type, function_ref<void(JsonWriter &)> writeMembers);

  raw_ostream *out = nullptr;
  const Graph &graph;
};

} // namespace dialc
