// Tells a tag that a sentence speaks of from one that is meant.
#pragma once

#include "Syntax/TagScanner.h"

namespace dialc {

/// Whether the tag stands in quotes, or among the words of a sentence as one of them.
Answer isMentioned(const TagScanner &scanner, Range tag);

/// Whether only blanks part the offset from the start of its line, or from a tag.
bool startsLineOrFollowsTag(StringRef text, size_t offset);

/// Whether the name is none of DIAL's, but was meant to be an act's: `dial-aks`, `dail-ask`, or
/// `ask` with attributes.
bool isMisspeltAct(const TagHead &head, StringRef text);

} // namespace dialc
