// Reads the attributes of a start tag, and recovers from mistakes in them.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/TagScanner.h"

namespace dialc {

struct StartTag {
  SmallVector<Attribute, 12> attributes;
  /// The offset after the tag.
  size_t end = 0;
  bool selfClosing = false;
  /// Attributes may have been lost.
  bool incomplete = false;
  /// The input ended inside the tag. The caller reports that.
  bool truncated = false;
  /// More text could change how the tag is read.
  bool dependsOnEnd = false;
};

/// Decoded values are kept in `tree`.
StartTag readStartTag(StringRef text, const TagHead &head, Tree &tree, Diagnostics &diagnostics);

/// Adds the attribute, or reports it if its name is there already or it is one too many.
/// Returns the `syntax` diagnostic for a repeat with the same value, which the caller may offer to
/// remove.
Diagnostic *addAttribute(SmallVectorImpl<Attribute> &attributes, const Attribute &attribute,
                         Diagnostics &diagnostics);

} // namespace dialc
