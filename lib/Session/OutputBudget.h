// Bounds the output that a turn keeps, so that its memory is bounded and its reply can be read.
#pragma once

#include "Session/Record.h"
#include "Session/Secrets.h"
#include "Session/StepResult.h"

namespace dialc {

/// Each stream is sure of an equal share, and takes the rest from a pool while that lasts. Output
/// that a reference names has a pool of its own.
class OutputBudget {
public:
  explicit OutputBudget(size_t stepCount);

  /// What there is room for, with secrets as they are; but with no piece of one left by a cut.
  StepRecord fit(const StepResult &result, bool isReferenced, const Secrets &secrets) const;
  void charge(const StepRecord &step, bool isReferenced) { add(step, isReferenced, -1); }
  void refund(const StepRecord &step, bool isReferenced) { add(step, isReferenced, 1); }

private:
  void add(const StepRecord &step, bool isReferenced, ptrdiff_t sign);

  ptrdiff_t share;
  ptrdiff_t pool = 8 << 20;
  ptrdiff_t referencedPool = 16 << 20;
};

} // namespace dialc
