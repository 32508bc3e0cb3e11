// Finds the DIAL in a Markdown file, such as a prompt with examples.
#pragma once

#include "Basic/Source.h"

#include <vector>

namespace dialc {

/// The parts that are each read on their own: fenced blocks of markup, and envelopes and runs of
/// acts in the prose. A part includes the comments right before it.
std::vector<Range> findExamples(StringRef markdown);

} // namespace dialc
