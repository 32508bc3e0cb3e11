// The answer of `check --jsonl` to one line.
#pragma once

#include "Frontend/Settings.h"

namespace dialc {

struct VerdictOptions {
  /// The member of the line that holds the reply.
  StringRef field = "text";
  bool withPlan = false;
  /// A reply with a warning is not ok.
  bool strict = false;
};

/// Writes one line of JSON, and returns whether the reply is ok.
bool writeVerdict(raw_ostream &out, StringRef line, size_t number, const VerdictOptions &options,
                  const Settings &settings);

} // namespace dialc
