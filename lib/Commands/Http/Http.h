// Checks an `http` step, and binds its values.
#pragma once

#include "Commands/Http/Request.h"

namespace dialc {

CommandFacts inspectHttp(StringRef text, ArrayRef<Slot> slots);

/// Each slot becomes a marker, `{{dialc_1}}`, which buildHttpRequest fills in. So a value is never
/// read as a part of the request, nor as a `$NAME`.
Expected<BoundCommand> bindHttp(StringRef text, ArrayRef<Slot> slots, ArrayRef<std::string> values);

/// The value of a `$NAME` in a header, or why it has none.
using HeaderVariables = function_ref<Expected<std::string>(StringRef name)>;

Expected<HttpRequest> buildHttpRequest(const BoundCommand &command, HeaderVariables variables);

/// The names of the variables in the step's headers.
std::vector<std::string> findHeaderVariables(StringRef text, ArrayRef<Slot> slots);

} // namespace dialc
