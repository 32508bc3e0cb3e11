// What `dialc fmt` makes of a file.
#pragma once

#include "Emit/Markup.h"

namespace dialc {

/// The faults after which the tree may not be what the author meant.
bool stopsFormatting(const Diagnostic &diagnostic);

/// The source with each of the envelopes rewritten, and the prose around them as it was. With
/// `wrapActs`, several acts that stand together with no envelope get one, to be one XML document.
std::string formatEnvelopes(StringRef source, ArrayRef<const Item *> envelopes, bool wrapActs,
                            function_ref<bool(StringRef)> canEncode, Diagnostics &diagnostics);

} // namespace dialc
