// Which text is JSON.
#pragma once

#include "Syntax/Tree.h"

namespace dialc {

/// Whether a `dial-payload` has a JSON type, and no encoding such as base64 that would hide it.
bool isJsonPayload(const Item &payload);

/// Whether a declare's text opens with `{"` or `[{`, blank space aside.
bool looksLikeJson(StringRef text);

} // namespace dialc
