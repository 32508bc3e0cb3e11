// `--reply`: the results of a run as a DIAL envelope, for the model's next turn.
#pragma once

#include "Session/Record.h"

namespace dialc {

/// Output and answers stand only inside JSON payloads, so they can never be read as markup.
std::string replyTo(const Record &record);

} // namespace dialc
