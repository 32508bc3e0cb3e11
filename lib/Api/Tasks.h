// A session's tasks as JSON.
#pragma once

#include "Session/Session.h"

namespace dialc::api {

/// Writes the members of one object. With `asAction`, an `mcp` step goes to its action's handler.
void writeTask(JsonWriter &json, const Session &session, const Task &task, bool asAction);

/// What the host calls the action of a proposal or an `mcp` step.
StringRef actionNameOf(const Session &session, NodeId node);

} // namespace dialc::api
