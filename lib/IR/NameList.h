// The names in an `observe` or a `yield`.
#pragma once

#include "Syntax/Tree.h"

namespace dialc {

enum class Separator : uint8_t {
  /// Blanks or commas, or the start of the list.
  Plain,
  Both,   ///< `+`
  Either, ///< `|`
};

struct ListedName {
  StringRef text;
  Range range;
  /// What stands between this name and the one before.
  Separator after;
};

/// The ranges count from `offset`. A `+` is part of a name such as `c++:built` or `age:18+`.
SmallVector<ListedName, 4> splitNames(StringRef list, size_t offset = 0);

/// The ranges are in the source. A name that was written with references has the list's range.
SmallVector<ListedName, 4> splitNames(const Attribute &list, StringRef source);

} // namespace dialc
