// dialc's words for the errors of the JSON parser.
#pragma once

#include "Syntax/Json.h"

#include <rapidjson/error/error.h>

namespace dialc {

/// Says in the user's terms why the parser stopped at `at`.
JsonFault explainJsonError(StringRef text, size_t at, rapidjson::ParseErrorCode code);

} // namespace dialc
