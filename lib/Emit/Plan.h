// The checked graph, for a host to run. schema/plan.schema.json describes the JSON.
#pragma once

#include "Analysis/Pass.h"
#include "Basic/JsonWriter.h"

namespace dialc {

enum class Lines : uint8_t { One, OneForEachNode };

/// The graphs must have no errors.
void writePlan(JsonWriter &json, ArrayRef<CheckedGraph> graphs, StringRef source, Lines lines);

/// The members `attributes`, `text` and `payloads` of one node, as the plan has them.
void writeNodeContent(JsonWriter &json, const Node &node);

/// Stage by stage, for people.
void writePlanText(raw_ostream &out, ArrayRef<CheckedGraph> graphs);

} // namespace dialc
