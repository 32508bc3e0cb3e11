// A step's bound command, in the form that a host's own shell, database driver or HTTP client
// takes.
#pragma once

#include "Session/Session.h"

namespace dialc::api {

/// Why the step must fail unrun, if it must.
Error checkStepCommand(const Session &session, const StepTask &task);

/// The members `command` and `values`, and those that the step's env adds. It must have been
/// checked.
void writeStepCommand(JsonWriter &json, const Session &session, const StepTask &task);

} // namespace dialc::api
