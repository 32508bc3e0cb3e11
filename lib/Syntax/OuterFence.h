// A Markdown fence that a model has put around all of a command or a JSON value.
#pragma once

#include "Basic/Source.h"

#include <optional>

namespace dialc {

struct OuterFence {
  StringRef language;
  /// The marks, each with the blank space before it. The opener has the language too.
  Range opener, closer;
};

std::optional<OuterFence> findOuterFence(StringRef text);

} // namespace dialc
