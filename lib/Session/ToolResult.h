// Reads MCP's CallToolResult, whether a server sent it or a host's handler returned it.
#pragma once

#include "Session/StepResult.h"
#include "Syntax/Json.h"

namespace dialc {

/// Whether the value is plainly a CallToolResult: it has a `content` array of MCP's blocks, and no
/// member with a value that MCP does not define. Both functions need a value read to full depth.
bool isToolResult(const JsonValue &value);

/// `out` is the structured content, unless that is missing or only wraps the text; then it is the
/// text. `err` has the text that structured content does not repeat, and all of an error. The
/// Base64 of an image, a sound or a blob is in neither.
StepResult readToolResult(const JsonValue &result);

} // namespace dialc
