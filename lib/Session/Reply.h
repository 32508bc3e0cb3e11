// The results of a turn as a DIAL envelope, for the model's next turn. Output and answers stand
// only inside JSON payloads, so they can never be read as markup.
#pragma once

#include "Frontend/Compilation.h"
#include "Session/Record.h"
#include "Session/Secrets.h"

namespace dialc {

std::string replyTo(const Record &record);

/// For a turn that runs nothing: its diagnostics, and `problem` if the host has a reason of its
/// own. `host` may be null.
std::string replyToRefused(const Compilation &compilation, const HostDescription *host,
                           const Secrets &secrets, StringRef problem = {});

} // namespace dialc
