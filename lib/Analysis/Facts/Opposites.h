// Which names of events exclude each other, by their words.
#pragma once

#include "Basic/LLVM.h"

namespace dialc {

/// `changed` and `unchanged`, `errors-found` and `no-errors`, or a pair of schema/opposites.txt.
bool areOpposites(StringRef a, StringRef b);

/// Bad news by itself, as in `clean dirty`. Such a word is no contrary word, since it is as often
/// what a name or an option is about, as in `prune-stale`.
bool isBadNews(StringRef name);

/// Its last word says that work was done, as `saved` does. Such a word is no done word, since a
/// pair such as `created updated` may be of alternatives.
bool isGoodNews(StringRef name);

} // namespace dialc
