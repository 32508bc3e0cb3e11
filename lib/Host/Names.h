// What a diagnostic offers in place of a name that the host does not have.
#pragma once

#include "Basic/Speller.h"

#include <string>
#include <vector>

namespace dialc {

/// Like the speller's, but `due_date` is also near `dueDate`, and `tpye` near `type`.
StringRef nearestName(StringRef typo, ArrayRef<StringRef> names, Speller &speller);

/// "a, b or c"; of a long list, the first ones and a count of the rest.
std::string shortList(std::vector<std::string> items, StringRef conjunction);

/// "use 'a' or 'b'".
std::string useOneOf(ArrayRef<StringRef> names);

} // namespace dialc
