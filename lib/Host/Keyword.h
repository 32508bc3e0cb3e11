// The keywords of JSON Schema. Their rows are in Keywords.def.
#pragma once

#include "Syntax/Json.h"

namespace dialc {

enum class Keyword : uint8_t {
#define KEYWORD(id, ...) id,
#include "Host/Keywords.def"
#undef KEYWORD
  /// A keyword such as `description`, which says nothing about which values are valid.
  Annotation,
  Unknown,
};

enum class KeywordForm : uint8_t {
  Any,
  Boolean,
  Number,
  Count,
  String,
  Array,
  Names,
  Types,
  Schema,
  SchemaList,
  SchemaOrList,
  SchemaMap,
  Dependencies,
};

/// `member` is a member of a schema.
Keyword keywordOf(const JsonValue &member);
KeywordForm formOf(Keyword keyword);
/// "at least", "less than"; empty for a keyword that sets no limit.
StringRef limitWords(Keyword keyword);

/// Whether the keyword says what kind of value is wanted: `type`, `enum` or `const`.
inline bool namesKind(Keyword keyword) { return keyword <= Keyword::Const; }

/// The elements of an array; or else the value alone.
inline ArrayRef<JsonValue> oneOrMany(const JsonValue &value) {
  return value.isArray() ? ArrayRef<JsonValue>(value.members) : ArrayRef<JsonValue>(value);
}

/// The values that an `enum` or a `const` allows; none for any other keyword.
ArrayRef<JsonValue> allowedValues(const JsonValue &keyword);

/// The members of a keyword's value; none if the schema lacks the keyword.
ArrayRef<JsonValue> membersAt(const JsonValue &schema, StringRef keyword);
bool isRequired(const JsonValue &schema, StringRef name);

double numberOf(const JsonValue &number);
/// A number of the form Count, or SIZE_MAX if it is larger.
size_t sizeOf(const JsonValue &count);

/// The schema for the element at an index of an array; null if there is none.
const JsonValue *schemaOfElement(const JsonValue &schema, size_t index);

} // namespace dialc
