// The answer of `check --jsonl` to one line.
#pragma once

#include "Emit/Statistics.h"

namespace dialc {

struct VerdictOptions {
  /// The member of the line that holds the reply; or a JSON Pointer, which starts with a slash.
  StringRef field = "text";
  bool withPlan = false;
  /// A reply with a warning is not ok.
  bool strict = false;
  /// For statistics, as `field`: what names the group of the line. It may be empty.
  StringRef groupBy;
};

/// Writes one line of JSON, and returns whether the reply is ok.
bool writeVerdict(raw_ostream &out, StringRef line, size_t number, const VerdictOptions &options,
                  const Settings &settings);

/// In place of `writeVerdict`.
bool countVerdict(Statistics &statistics, StringRef line, size_t number,
                  const VerdictOptions &options, const Settings &settings);

Standing standingOf(const Compilation &compilation, const Settings &settings, bool strict);

} // namespace dialc
