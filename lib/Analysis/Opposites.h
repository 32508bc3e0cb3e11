// Which names of events exclude each other, by their words.
#pragma once

#include "Basic/LLVM.h"

namespace dialc {

/// `changed` and `unchanged`, `errors-found` and `no-errors`, or a pair of schema/opposites.txt.
bool areOpposites(StringRef a, StringRef b);

/// Bad news by itself, as in `clean dirty`. Such a word is no contrary word, since it is as often
/// what a name or an option is about, as in `prune-stale`.
bool isBadNews(StringRef name);

} // namespace dialc
