// Finds where a value breaks a schema. Arguments.h puts the result into words.
// Unlike a library's validator, it keeps positions, allows for unknown values and bounds its time.
#pragma once

#include "Host/ArgumentSchema.h"

namespace dialc {

/// How much is known of a value that may stand for another.
enum class Known : uint8_t { All, OnlyThatItIsText, Nothing };

inline Known allKnown(const JsonValue &) { return Known::All; }

/// What becomes of a member that a schema neither names nor allows. JSON Schema itself allows it.
enum class UnknownMembers : uint8_t { Refuse, Allow };

struct Violation {
  enum class Kind : uint8_t {
    /// `keywords` are the `type`, `enum` and `const` that would each have allowed another value.
    Mismatch,
    /// `value` breaks the one keyword.
    Keyword,
    /// The object lacks the member whose name is the one of `keywords`.
    Missing,
    /// No member or element may be where `value` is. `keywords` are the schemas of its parent.
    Surplus,
    BadName,
    /// An element equals an earlier one.
    Repeated,
    TooDeep,
    /// A pattern reached its limit on `value`, or on its key.
    TooSlow,
  };

  Kind kind;
  const JsonValue *value;
  const JsonValue *schema;
  SmallVector<const JsonValue *, 2> keywords;
};

constexpr size_t maxViolations = 100;

/// Of a union, only those of the nearest branch. What is not `known` breaks nothing. The time is at
/// most the size of the schema times that of the value.
std::vector<Violation> findViolations(const ArgumentSchema &schema, const JsonValue &value,
                                      function_ref<Known(const JsonValue &)> known,
                                      UnknownMembers unknownMembers);

} // namespace dialc
