// What an XSD allows, as Xerces reads it. No rule of the vocabulary is written in C++.
#pragma once

#include "Syntax/Tree.h"

#include <array>
#include <string>
#include <vector>

namespace dialc {

/// A simple type that not every string belongs to. Only Xerces can tell which do.
struct ValueType;

struct AttributeRule {
  std::string name;
  bool required = false;
  /// Empty if there is none.
  std::string defaultValue;
  /// The values of an enumeration.
  std::vector<std::string> choices;
  /// The type's documentation: "true or false".
  std::string expected;
  /// Null where any text will do.
  const ValueType *type = nullptr;

  /// Asks Xerces, unless this thread remembers its answer.
  bool accepts(StringRef value) const;
};

struct ElementRule {
  /// Empty if the schema does not have the element.
  StringRef name;
  std::vector<AttributeRule> attributes;
  std::vector<Tag> children;

  const AttributeRule *find(StringRef attribute) const {
    for (const AttributeRule &rule : attributes)
      if (rule.name == attribute)
        return &rule;
    return nullptr;
  }
  bool allows(Tag child) const { return llvm::is_contained(children, child); }
};

struct Vocabulary {
  /// Loaded on first use.
  static const Vocabulary &of(Language language);

  const ElementRule &operator[](Tag tag) const { return elements[static_cast<size_t>(tag)]; }

  /// One for each known tag, and an empty one for Unknown.
  std::array<ElementRule, knownTagCount + 1> elements;
};

/// An attribute of a DIAL element, or else its default.
StringRef valueOrDefault(const Item &element, StringRef attribute);

} // namespace dialc
