// The first part of the prompt: the language in brief, as far as a host has it.
#pragma once

#include "Host/Description.h"

namespace dialc {

/// In a conversation, results come back at once, and the model decides on them in its next reply.
enum class PromptUse : uint8_t { Turn, Conversation };

/// At most 4 KB, or 6 KB for a conversation. Each example in it is a right turn for this host.
std::string languageSummaryFor(const HostDescription &host, PromptUse use);

} // namespace dialc
