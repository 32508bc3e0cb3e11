#include "Session/OutputBudget.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

constexpr size_t allShares = 8 << 20;

std::string textOf(const CappedText::Ends &ends, const Secrets &secrets) {
  if (ends.cut == 0)
    return ends.head.str();
  std::string head = secrets.mask(ends.head);
  std::string tail = secrets.mask(ends.tail);
  size_t headPartial = secrets.partialAtEnd(head);
  size_t tailPartial = secrets.partialAtStart(tail);
  return (StringRef(head).drop_back(headPartial) + cutLine(ends.cut + headPartial + tailPartial) +
          StringRef(tail).drop_front(tailPartial))
      .str();
}

} // namespace

OutputBudget::OutputBudget(size_t stepCount)
    : share(static_cast<ptrdiff_t>(allShares / std::max<size_t>(2 * stepCount, 1))) {}

StepRecord OutputBudget::fit(const StepResult &result, bool isReferenced,
                             const Secrets &secrets) const {
  auto limit = [&](ptrdiff_t left) { return share + std::max<ptrdiff_t>(left, 0); };
  CappedText::Ends out = result.out.ends(limit(isReferenced ? referencedPool : pool));
  Flaw flaw = out.cut > 0 ? Flaw::Cut : (isUtf8(out.head) ? Flaw::None : Flaw::NotText);
  return {result.exit,    textOf(out, secrets), textOf(result.err.ends(limit(pool)), secrets),
          result.problem, result.directory,     flaw,
          result.timedOut};
}

void OutputBudget::add(const StepRecord &step, bool isReferenced, ptrdiff_t sign) {
  auto excess = [&](StringRef text) { return std::max<ptrdiff_t>(std::ssize(text) - share, 0); };
  (isReferenced ? referencedPool : pool) += sign * excess(step.out);
  pool += sign * excess(step.err);
}

} // namespace dialc
