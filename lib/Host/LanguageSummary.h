// The first part of the prompt: the language in brief, as far as a host has it.
#pragma once

#include "Host/Description.h"

namespace dialc {

/// At most 4 KB. Each example in it is a right turn for this host.
std::string languageSummaryFor(const HostDescription &host);

} // namespace dialc
