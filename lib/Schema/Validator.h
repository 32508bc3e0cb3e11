// Holds a tree to its vocabulary, and says in dialc's words where it departs.
#pragma once

#include "Basic/Diagnostic.h"
#include "Basic/Speller.h"
#include "Schema/Advice.h"
#include "Schema/Vocabulary.h"

namespace dialc {

/// The value of an unknown attribute, or of any attribute of an element that cannot stand there.
struct StrayValue {
  StringRef text;
  /// The attribute is `observe`, or near to it.
  bool observes;
  /// The attribute is exactly `yield`.
  bool yields = false;
};

/// One for a tree.
class Validator {
public:
  Validator(const Tree &tree, Speller &speller, Diagnostics &diagnostics)
      : tree(tree), vocabulary(Vocabulary::of(tree.language)), speller(speller),
        diagnostics(diagnostics) {}

  /// Checks an envelope, or the root when its children stand in none.
  std::vector<StrayValue> validate(const Item &envelope);

private:
  void checkChildren(const Item &parent, const ElementRule &rule, bool stray);
  void checkElement(const Item &element, bool stray);
  void checkAttributes(const Item &element, const ElementRule &rule);
  void reportUnknownElement(const Item &element, const ElementRule &parent);
  void reportWrongCase(const Item &element);
  void reportMisplaced(const Item &element, const ElementRule &parent);
  void reportUnknownAttribute(const Item &element, const ElementRule &rule,
                              const Attribute &attribute);
  StringRef nearestAttribute(const ElementRule &rule, StringRef name);
  bool isHarmless(const Item &element, const Attribute &attribute, StringRef near);
  void reportInvalidValue(const Item &element, const Attribute &attribute,
                          const AttributeRule &rule);
  void reportMissing(const Item &element, const AttributeRule &rule);
  void checkEnvelopeIsComplete(const Item &envelope);

  const Tree &tree;
  const Vocabulary &vocabulary;
  Speller &speller;
  Diagnostics &diagnostics;
  std::vector<StrayValue> strayValues;
  /// Those of the envelope that is being checked.
  std::optional<EventNames> events;
  /// The attributes that the current element's unknown ones were taken to mean.
  SmallVector<StringRef, 2> misspelt;
};

} // namespace dialc
