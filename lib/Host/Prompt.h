// The system prompt that teaches a model to write turns for one host.
#pragma once

#include "Host/LanguageSummary.h"

namespace dialc {

/// The part of a prompt that changes from turn to turn.
struct PromptData {
  /// A JSON object of context keys and their values; or empty.
  std::string context;
  /// A JSON object for each result of the last turn.
  std::vector<std::string> lastResults;
};

/// Markdown: the language as far as the host has it, the host's names, and last the data. The same
/// input gives the same bytes. `host` may be null.
std::string promptFor(const HostDescription *host, const PromptData &data = {},
                      PromptUse use = PromptUse::Turn);
/// Only that last part.
std::string promptPartFor(const PromptData &data);

} // namespace dialc
