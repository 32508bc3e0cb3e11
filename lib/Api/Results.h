// How a task ended, as the caller reports it in JSON. A wrong report fails the call.
#pragma once

#include "Session/Session.h"

namespace dialc::api {

/// For a question, or a block that waits for consent.
void takeAnswer(Session &session, NodeId node, StringRef json, Time now);
/// For a step or an action: an object with `ok`.
void takeResult(Session &session, NodeId node, StringRef json);
/// What the handler of a step, an action, a syntax check or an interrupted task returned.
/// `isAction` says that the handler was an action's, which may return anything.
void takeReturned(Session &session, NodeId node, StringRef json, bool isAction);

} // namespace dialc::api
