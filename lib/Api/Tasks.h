// A session's tasks as JSON.
#pragma once

#include "Session/Session.h"

namespace dialc::api {

/// With `asAction`, an `mcp` step goes to its action's handler.
StringRef taskType(const Task &task, bool asAction);
/// Writes the task's other members.
void writeTask(JsonWriter &json, const Session &session, const Task &task, bool asAction);

/// The DIAL_… variables of a version of the context, as an object.
std::string variablesJson(const Context &context, size_t version);

/// What the host calls the action of a proposal or an `mcp` step.
StringRef actionNameOf(const Session &session, NodeId node);

} // namespace dialc::api
