// The answer of `check --jsonl` to one line.
#pragma once

#include "Files/Filter.h"

namespace dialc {

/// Writes one line of JSON, and returns whether the reply is ok.
bool writeVerdict(raw_ostream &out, StringRef line, size_t number, const Filter::Flags &flags,
                  const Settings &settings);

} // namespace dialc
