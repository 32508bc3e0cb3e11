// Which text is JSON.
#pragma once

#include "Syntax/Json.h"
#include "Syntax/Tree.h"

#include <optional>

namespace dialc {

/// Whether a `dial-payload` has a JSON type, and no encoding such as base64 that would hide it.
bool isJsonPayload(const Item &payload);

/// Whether a declare's text opens with `{"` or `[{`, blank space aside.
bool looksLikeJson(StringRef text);

/// Whether the element is a JSON payload, or a declare whose own text is JSON.
bool holdsJson(const Item &element);

/// JSON in which each `{{reference}}` that stands outside a string has these in place of its
/// braces.
std::string quoteReferences(StringRef json, StringRef opener, StringRef closer);

/// Like checkJson, but a `{{reference}}` may stand for a value.
std::optional<JsonFault> checkJsonWithReferences(StringRef text);

/// The checked JSON text of an element, compact, with each bare reference in quotes. A brace that
/// the element escapes is escaped as JSON does it, and so still opens no reference.
std::string textAsJson(const Item &element);

/// A checked payload as one JSON value: its own, or else its text as a string.
std::string payloadAsJson(const Item &payload);

} // namespace dialc
