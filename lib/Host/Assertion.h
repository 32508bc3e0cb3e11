// The keywords that judge one value on its own, with no schema or pattern inside them.
#pragma once

#include "Host/Keyword.h"

namespace dialc {

inline bool isAssertion(Keyword keyword) { return keyword <= Keyword::MultipleOf; }

/// `member` is an assertion of a schema, and has the right form.
bool assertionHolds(const JsonValue &member, const JsonValue &value);

/// The same text for values that JSON Schema takes as equal.
std::string canonicalJson(const JsonValue &value);

} // namespace dialc
