// An act as a person reads it. All results are printable, and each of their lines is ended.
#pragma once

#include "Session/Task.h"

namespace dialc {

/// The act's prose, its payloads as `render` asks, and its options.
std::string present(const Graph &graph, NodeId act, const Content &content);

/// A question as an act; for a proposal, also the action and its exact arguments.
std::string present(const Graph &graph, const AskTask &task);

/// A step's env and its exact command, with nothing hidden; and the values that it names.
std::string presentCommand(const Graph &graph, NodeId step, ArrayRef<NamedValue> values);

} // namespace dialc
