// An act as a person reads it. All results are printable, and each of their lines is ended.
#pragma once

#include "IR/Graph.h"
#include "Run/Context.h"

namespace dialc {

/// Its prose with the context filled in, its payloads as `render` asks, and its options.
std::string present(const Graph &graph, NodeId act, const Context &context);

/// A step's env and its exact command, with nothing hidden.
std::string presentCommand(const Graph &graph, NodeId step);

} // namespace dialc
