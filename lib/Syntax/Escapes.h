// Entities and numeric references.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/Tree.h"

namespace dialc {

/// One of the five XML entities, or a numeric reference.
struct Reference {
  /// How many bytes it takes as written; 0 if there is no reference.
  size_t size = 0;
  char32_t character = 0;
};

/// The reference that `text` starts with, at its `&`.
Reference referenceAt(StringRef text);

/// Reports a step whose text outside CDATA has both a reference and a raw `&` or `<`.
void checkEscapes(const Item &step, Diagnostics &diagnostics);

} // namespace dialc
