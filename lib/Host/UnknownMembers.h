// Closes a schema: a member is unknown if some schema of its object lists `properties`, and none
// names or allows it.
#pragma once

#include "Host/Violations.h"

namespace dialc {

/// Whether a value fits a schema; no answer if that depends on what is not known.
using FitTest = function_ref<std::optional<bool>(const JsonValue &schema, const JsonValue &value)>;

void forEachUnknownMember(const ArgumentSchema &schema, const JsonValue &value,
                          function_ref<Known(const JsonValue &)> known, FitTest fits,
                          function_ref<void(Violation)> report);

} // namespace dialc
