// The commands that needed a person's yes before a change, and no longer do.
#pragma once

#include "Review/Matching.h"

namespace dialc {

/// By block of the new envelope, or by a step that has moved to another block: the yeses, as the
/// old envelope names them. A long list ends in "…".
std::map<NodeId, std::vector<std::string>> findLostYeses(const Meaning &before,
                                                         const Meaning &after,
                                                         const Matching &matching,
                                                         const Options &options);

} // namespace dialc
