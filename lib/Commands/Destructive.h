// Matches a step's text against schema/destructive.txt.
#pragma once

#include "Basic/LLVM.h"

#include <optional>

namespace dialc {

/// The first destructive command or statement, as a view of `text`.
std::optional<StringRef> findDestructiveShell(StringRef text);
std::optional<StringRef> findDestructiveSql(StringRef text);

/// Whether a row of this kind, "python" or "http", has the word.
bool isListed(StringRef kind, StringRef word);

} // namespace dialc
