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

} // namespace dialc
