// Diagnostics as a message to the model that wrote the reply.
#pragma once

#include "Basic/Diagnostic.h"

namespace dialc {

/// A short text to repair the reply from. It lists the errors; or the warnings, if those are all.
std::string feedbackOn(const Source &source, const Diagnostics &diagnostics);
/// The text for a fault that has no place in the reply.
std::string feedbackOn(StringRef fault);

/// The first of those faults on one line, and how many more there are.
std::string summaryOf(const Source &source, const Diagnostics &diagnostics);

} // namespace dialc
