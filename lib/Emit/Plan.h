// The checked graph, for a host to run. schema/plan.schema.json describes the JSON.
#pragma once

#include "Basic/JsonWriter.h"
#include "Frontend/ValidTurn.h"

namespace dialc {

enum class Lines : uint8_t { One, OneForEachNode };

void writePlan(JsonWriter &json, const ValidTurn &turn, Lines lines);

/// Gives the line of an offset in the source.
using LineFinder = function_ref<uint32_t(size_t)>;

/// The one act of a graph, as a node of a plan. It lacks `arguments` that a later act would give.
void writeLoneAct(JsonWriter &json, const Graph &graph, uint32_t stage, LineFinder lineOf);

/// The member `attributes` of one node, as the plan has it.
void writeNodeAttributes(JsonWriter &json, const Node &node);

/// The members `attributes`, `text` and `payloads` of one node, as the plan has them.
void writeNodeContent(JsonWriter &json, const Node &node);

/// Stage by stage, for people.
void writePlanText(raw_ostream &out, const ValidTurn &turn);

} // namespace dialc
