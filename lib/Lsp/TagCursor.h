// Where a cursor is in a tag that is still being typed. The reader would let an open quote swallow
// the lines after it, so this looks at the tag alone.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/Tree.h"

namespace dialc::lsp {

struct TagCursor {
  enum class Place : uint8_t { TagName, EndTagName, AttributeName, AttributeValue };

  Place place;
  /// The offset of the `<`.
  size_t begin;
  /// The name, or all of the value, that the cursor is in.
  Range word;
  /// The rest is not set for a tag's name.
  Tag tag = Tag::Unknown;
  /// The attribute whose value the cursor is in.
  StringRef attribute;
  /// All but one whose name the cursor is in. Their values are as written.
  SmallVector<Attribute, 8> attributes;
  /// What makes the tag readable: the quote and the bracket that it lacks, or its removal.
  std::vector<Edit> repairs;
};

/// Nothing if the offset is in no tag, or at a place in one where nothing can be completed.
std::optional<TagCursor> tagCursorAt(StringRef text, size_t offset);

} // namespace dialc::lsp
