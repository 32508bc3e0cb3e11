// How a saved log knows its turn again.
#pragma once

#include "Syntax/Tree.h"

#include <string>

namespace dialc {

/// Names a turn by what it says, so that prose, comments, layout and line ends do not matter.
std::string fingerprintOf(const Item &envelope);

/// The same, with another reading of each element's text.
std::string fingerprintOf(const Item &envelope, function_ref<std::string(const Item &)> textOf);

} // namespace dialc
