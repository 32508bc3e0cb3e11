// From a WUCE tree to a DIAL tree whose ranges are still in the WUCE file. Lowering, the passes and
// every back end then treat both languages alike.
#pragma once

#include "Basic/Diagnostic.h"
#include "Basic/Options.h"
#include "Syntax/Tree.h"
#include "Wuce/Catalog.h"

namespace dialc {

/// The result has one envelope with one block, which has a step for each of `stepsOf(flow)`. It
/// points into the WUCE tree. With `forWriting`, comments carry the fields that DIAL lacks.
Tree wuceToDial(const Item &flow, StringRef source, const Catalog &catalog, const Options &options,
                bool forWriting, Diagnostics &diagnostics);

std::vector<const Item *> stepsOf(const Item &flow);

/// Warns of each step that the catalog has no command for. Returns them as "DOMAIN TYPE".
std::vector<std::string> reportUnmapped(const Item &envelope, ArrayRef<const Item *> wuceSteps,
                                        const Catalog &catalog, Diagnostics &diagnostics);

} // namespace dialc
