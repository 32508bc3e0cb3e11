// What an XSD allows, as Xerces reads it. No rule of the vocabulary is written in C++: the build
// runs Xerces/Tabulate.cpp, which writes these tables from Xerces' model of each schema.
#pragma once

#include "Basic/Scan.h"
#include "Syntax/Tree.h"

#include <array>

namespace dialc {

/// A simple type of a schema: a built-in type, and the facets that restrict it.
struct ValueType {
  enum class Base : uint8_t { String, Boolean, PositiveInteger, PositiveDecimal };

  Base base;
  /// Its documentation: "true or false".
  StringRef expected;
  /// The values of an enumeration.
  ArrayRef<StringRef> choices;
  /// It has a `minLength` of 1.
  bool needsText;
  /// Null if it has no pattern.
  bool (*matchesPattern)(StringRef value);

  bool accepts(StringRef value) const;
};

struct AttributeRule {
  StringRef name;
  bool required;
  /// Empty if there is none.
  StringRef defaultValue;
  /// Null for a plain string.
  const ValueType *type;
  StringRef documentation;
};

struct ElementRule {
  /// Empty if the schema does not have the element.
  StringRef name;
  ArrayRef<AttributeRule> attributes;
  ArrayRef<Tag> children;
  StringRef documentation;

  const AttributeRule *find(StringRef attribute) const {
    for (const AttributeRule &rule : attributes)
      if (isSameName(rule.name, attribute))
        return &rule;
    return nullptr;
  }
  bool allows(Tag child) const { return llvm::is_contained(children, child); }
};

struct Vocabulary {
  static const Vocabulary &of(Language language);

  const ElementRule &operator[](Tag tag) const { return elements[std::to_underlying(tag)]; }

  /// One for each known tag, and an empty one for Unknown.
  std::array<ElementRule, knownTagCount + 1> elements;
};

/// The default of an attribute of a DIAL element; empty if it has none.
StringRef defaultOf(Tag tag, StringRef attribute);

inline StringRef valueOrDefault(const Item &element, StringRef attribute) {
  const Attribute *written = element.find(attribute);
  return written ? written->value : defaultOf(element.tag, attribute);
}

} // namespace dialc
