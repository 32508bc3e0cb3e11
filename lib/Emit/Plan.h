// The checked graph, for a host to run. schema/plan.schema.json describes the JSON.
#pragma once

#include "Basic/JsonWriter.h"
#include "Frontend/ValidTurn.h"

namespace dialc {

enum class Lines : uint8_t { One, OneForEachNode };

void writePlan(JsonWriter &json, const ValidTurn &turn, Lines lines, Threads *threads = nullptr);

/// The members `attributes`, `text` and `payloads` of one node, as the plan has them.
void writeNodeContent(JsonWriter &json, const Node &node);

/// Stage by stage, for people.
void writePlanText(raw_ostream &out, const ValidTurn &turn);

} // namespace dialc
