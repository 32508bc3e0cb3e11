#include "Frontend/Fixing.h"

#include "Report/Fixes.h"

namespace dialc {

size_t fixAll(Compilation &compilation, Safety leastSafe, const Settings &settings) {
  constexpr int mostRounds = 10;
  size_t total = 0;
  for (int round = 0; round < mostRounds; ++round) {
    Fixed fixed = applyFixes(compilation.source.text, compilation.diagnostics, leastSafe);
    if (fixed.count == 0)
      break;
    total += fixed.count;
    Source source = compilation.source;
    source.hold(std::move(fixed.text));
    compilation =
        compile({std::move(source), {}, compilation.kind, compilation.externals}, settings);
  }
  return total;
}

} // namespace dialc
