// Seeded properties. lit.cfg.py sets the seed and the number of cases, through RC_PARAMS.
#pragma once

#include "Support/Oracles.h"
#include "Support/Turns.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace dialc {

/// `property` builds a case from the generator, and gives what went wrong or an empty string.
inline bool holds(function_ref<std::string(Random &)> property) {
  return rc::check([&] {
    Random random(
        *rc::gen::resize(rc::kNominalSize, rc::gen::noShrink(rc::gen::arbitrary<uint32_t>())));
    if (std::string fault = property(random); !fault.empty())
      RC_FAIL(fault);
  });
}

/// Likewise, for a property that gives nothing where a case does not reach its assertion. Fails if
/// less than `leastShare` of the cases do.
inline testing::AssertionResult
holdsWhereItApplies(double leastShare,
                    function_ref<std::optional<std::string>(Random &)> property) {
  double cases = 0;
  double reached = 0;
  if (!holds([&](Random &random) {
        std::optional<std::string> fault = property(random);
        ++cases;
        reached += fault ? 1 : 0;
        return fault.value_or("");
      }))
    return testing::AssertionFailure();
  return testing::AssertionResult(reached >= leastShare * cases)
         << reached << " of " << cases << " cases reached the assertion";
}

} // namespace dialc
