#include "Frontend/Fixing.h"

#include "Frontend/ValidTurn.h"
#include "Report/Fixes.h"

#include "llvm/ADT/StringSet.h"

namespace dialc {
namespace {

/// Nothing if no fix applies.
std::optional<Compilation> fixOnce(const Compilation &before, Safety leastSafe,
                                   const Settings &settings) {
  Fixed fixed = applyFixes(before.source.text, before.diagnostics, leastSafe);
  if (fixed.faults.empty())
    return std::nullopt;
  Source source = before.source;
  source.hold(std::move(fixed.text));
  Compilation after = compile({std::move(source), {}, before.kind, before.externals}, settings);
  after.mendedFaults = before.mendedFaults;
  for (const Diagnostic *fault : fixed.faults)
    after.mendedFaults.push_back(fault->message + " [" + infoOf(fault->code).name.str() + "]");
  return after;
}

} // namespace

size_t fixAll(Compilation &compilation, Safety leastSafe, const Settings &settings) {
  constexpr int mostRounds = 32;
  size_t earlier = compilation.mendedFaults.size();
  for (int round = 0; round < mostRounds; ++round) {
    std::optional<Compilation> fixed = fixOnce(compilation, leastSafe, settings);
    if (!fixed)
      break;
    compilation = std::move(*fixed);
  }
  return compilation.mendedFaults.size() - earlier;
}

std::optional<Compilation> mend(const Compilation &faulty, const Settings &settings) {
  std::optional<Compilation> mended =
      faulty.diagnostics.hasErrors() ? fixOnce(faulty, Safety::Safe, settings) : std::nullopt;
  if (!mended)
    return std::nullopt;
  fixAll(*mended, Safety::Safe, settings);
  llvm::StringSet<> seen;
  std::erase_if(mended->mendedFaults, [&](StringRef fault) { return !seen.insert(fault).second; });
  return ValidTurn::of(*mended) ? std::move(mended) : std::nullopt;
}

} // namespace dialc
