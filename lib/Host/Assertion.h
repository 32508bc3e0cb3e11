// The keywords that judge one value on its own, as valijson does. No other file sees valijson.
#pragma once

#include "Host/Keyword.h"

namespace valijson::constraints {
struct Constraint;
} // namespace valijson::constraints

namespace dialc {

inline bool isAssertion(Keyword keyword) { return keyword <= Keyword::MaxProperties; }

class Assertion {
public:
  /// `keyword` is a member of a schema, and has the right form.
  explicit Assertion(const JsonValue &keyword);
  bool holdsFor(const JsonValue &value) const;

private:
  Keyword keyword;
  std::shared_ptr<const valijson::constraints::Constraint> constraint;
};

} // namespace dialc
