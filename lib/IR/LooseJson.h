// JSON as models and people misspell it.
#pragma once

#include "Basic/Diagnostic.h"

namespace dialc {

/// The edits that make valid JSON of a text with a trailing comma, single quotes, bare keys, raw
/// line ends, Python's constants or a fence around it. There are none if it has any other fault.
std::vector<Edit> mendJson(StringRef text);

/// Whether the text describes JSON, as `{id, style?}` and `{"state": "X", …}` do in a prompt.
bool isJsonSketch(StringRef text);

} // namespace dialc
