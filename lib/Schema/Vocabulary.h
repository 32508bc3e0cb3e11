// What an XSD allows, as Xerces reads it. No rule of the vocabulary is written in C++: the build
// runs Tabulate/main.cpp, which writes these tables from Xerces' model of each schema.
#pragma once

#include "Syntax/Tree.h"

#include <array>

namespace dialc {

/// A simple type of a schema.
struct ValueType {
  Language language;
  StringRef name;
  /// Its documentation: "true or false".
  StringRef expected;
  /// The values of an enumeration.
  ArrayRef<StringRef> choices;
  /// The common values that Xerces accepted during the build, sorted.
  ArrayRef<StringRef> accepted;
  /// It asks only that there is some text.
  bool anyText;

  /// Asks Xerces, unless the build or this thread remembers its answer.
  bool accepts(StringRef value) const;
};

struct AttributeRule {
  StringRef name;
  bool required;
  /// Empty if there is none.
  StringRef defaultValue;
  /// Null for a plain string.
  const ValueType *type;
};

struct ElementRule {
  /// Empty if the schema does not have the element.
  StringRef name;
  ArrayRef<AttributeRule> attributes;
  ArrayRef<Tag> children;

  const AttributeRule *find(StringRef attribute) const {
    for (const AttributeRule &rule : attributes)
      if (rule.name == attribute)
        return &rule;
    return nullptr;
  }
  bool allows(Tag child) const { return llvm::is_contained(children, child); }
};

struct Vocabulary {
  static const Vocabulary &of(Language language);

  const ElementRule &operator[](Tag tag) const { return elements[static_cast<size_t>(tag)]; }

  /// One for each known tag, and an empty one for Unknown.
  std::array<ElementRule, knownTagCount + 1> elements;
};

/// An attribute of a DIAL element, or else its default.
StringRef valueOrDefault(const Item &element, StringRef attribute);

} // namespace dialc
