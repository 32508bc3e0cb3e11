// What `dialc fmt` makes of a file.
#pragma once

#include "Frontend/Compilation.h"

namespace dialc {

/// The faults after which the tree may not be what the author meant.
bool stopsFormatting(const Diagnostic &diagnostic);

/// The source with each of the envelopes rewritten, and the prose around them as it was. In a
/// reply, several acts that stand together with no envelope get one, to be one XML document. In
/// Markdown, each example stays in its place: on its one line, in its fence, or in its list.
std::string formatEnvelopes(const Compilation &compilation, function_ref<bool(StringRef)> canEncode,
                            Diagnostics &diagnostics);

} // namespace dialc
