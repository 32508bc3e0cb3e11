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

/// An object, in which a name that comes again stands once.
template <typename Values> void writeValues(JsonWriter &json, const Values &values) {
  std::set<StringRef> seen;
  json.object([&] {
    for (const auto &value : values)
      if (seen.insert(value.name).second)
        json.key(value.name).raw(value.json);
  });
}

} // namespace dialc::api
