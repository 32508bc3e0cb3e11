// Help and fixes for the attributes and values that models commonly invent.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/Tree.h"

#include "llvm/ADT/StringMap.h"

#include <optional>

namespace dialc {

/// The names in an envelope's `observe` and `yield` attributes. They are listed at the first
/// question, so a turn with no invented attribute pays nothing.
class EventNames {
public:
  struct Uses {
    SmallVector<Range, 1> observed;
    unsigned yieldCount = 0;
  };

  explicit EventNames(const Item &envelope) : envelope(&envelope) {}
  /// Null if no attribute has the name.
  const Uses *find(StringRef name);
  /// Whether the text has one of the names as a word.
  bool standIn(StringRef text);

private:
  const Item *envelope;
  std::optional<llvm::StringMap<Uses>> uses;
};

/// What other workflow languages call `observe`.
bool soundsLikeAGate(StringRef attribute);

// These two return whether they gave the diagnostic its help.

bool adviseOnAttribute(Diagnostic &unknown, const Item &element, const Attribute &attribute,
                       StringRef source, EventNames &events);
bool adviseOnValue(Diagnostic &invalid, const Attribute &attribute);

} // namespace dialc
