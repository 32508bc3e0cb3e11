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
    SmallVector<const Item *, 1> yielders;
  };

  explicit EventNames(const Item &envelope) : envelope(&envelope) {}
  /// Null if no attribute has the name.
  const Uses *find(StringRef name);
  /// How many options have this value. Ask only after a `find`.
  size_t countOptions(StringRef value) const;
  /// Whether the text has one of the names as a word.
  bool standIn(StringRef text);

private:
  const Item *envelope;
  std::optional<llvm::StringMap<Uses>> uses;
  llvm::StringMap<size_t> optionCounts;
};

/// What other workflow languages call `observe`.
bool soundsLikeAGate(StringRef attribute);

/// Adds the edits that give both tags of the element another name, and its start tag `attributes`.
void renameElement(Diagnostic &diagnostic, Safety safety, const Item &element, StringRef source,
                   StringRef name, StringRef attributes = "");

// These two return whether they gave the diagnostic its help.

bool adviseOnAttribute(Diagnostic &unknown, const Item &element, const Attribute &attribute,
                       StringRef source, EventNames &events);
bool adviseOnValue(Diagnostic &invalid, const Item &element, const Attribute &attribute,
                   StringRef source, EventNames &events);

} // namespace dialc
