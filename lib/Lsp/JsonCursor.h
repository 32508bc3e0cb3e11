// Where a cursor is in JSON that is still being typed, and so cannot be parsed.
#pragma once

#include "Basic/Source.h"

#include <optional>
#include <vector>

namespace dialc::lsp {

/// A key, or a value that is no object and no array.
struct JsonWord {
  /// Inside its quotes, if it has any.
  Range range;
  bool isKey;
  bool isQuoted;
  bool isClosed;
  /// The key or the index at each level down to a value, or down to the object of a key.
  std::vector<std::string> path;
};

/// Visits the words of `window` in order. There is one at the cursor, if only an empty one,
/// wherever a key or a value could start.
void forEachJsonWord(StringRef text, Range window, size_t cursor,
                     function_ref<void(const JsonWord &)> visit);

struct JsonCursor : JsonWord {
  /// For a key, the other keys of its object.
  std::vector<StringRef> otherKeys;
};

std::optional<JsonCursor> jsonCursorAt(StringRef text, Range window, size_t offset);

} // namespace dialc::lsp
