// Finds where a value breaks a schema. Arguments.h puts the result into words.
//
// valijson judges single values; see Assertion.h. The walk over members, unions and references is
// here, since valijson's has no positions, no 2020-12, no unknown values and no bound on its time.
#pragma once

#include "Host/ArgumentSchema.h"

namespace dialc {

/// How much is known of a value that may stand for another.
enum class Known : uint8_t { All, OnlyThatItIsText, Nothing };

struct Violation {
  enum class Kind : uint8_t {
    /// `keywords` are the `type`, `enum` and `const` that would each have allowed another value.
    Mismatch,
    /// `value` breaks the one keyword.
    Keyword,
    /// The object lacks the member whose name is the one of `keywords`.
    Missing,
    /// `schema` allows no member or element where `value` is.
    Surplus,
    BadName,
    /// An element equals an earlier one.
    Repeated,
    TooDeep,
  };

  Kind kind;
  const JsonValue *value;
  const JsonValue *schema;
  SmallVector<const JsonValue *, 1> keywords;
};

constexpr size_t maxViolations = 100;

/// Of a union, only those of the nearest branch. What is not `known` breaks nothing. The time is at
/// most the size of the schema times that of the value.
std::vector<Violation> findViolations(const ArgumentSchema &schema, const JsonValue &value,
                                      function_ref<Known(const JsonValue &)> known);

} // namespace dialc
