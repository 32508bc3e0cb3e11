// `check --jsonl`: replies in and verdicts out, a line each.
#pragma once

#include "Basic/Failure.h"
#include "Emit/Verdict.h"

#include <chrono>

namespace dialc {

class Filter {
public:
  /// With `statistics`, the verdicts are counted there, and not written.
  Filter(VerdictOptions options, const Settings &settings, unsigned jobs,
         Statistics *statistics = nullptr)
      : options(options), settings(settings), jobs(jobs), statistics(statistics) {}

  /// Reads each file to its end, and flushes whenever no more input is waiting. `-` is standard
  /// input. Memory is bounded by the longest line.
  Error run(ArrayRef<std::string> paths, raw_ostream &out);

  size_t lineCount() const { return lineNumber; }
  size_t failedCount() const { return failed; }

private:
  Error runOn(StringRef path, raw_ostream &out);
  void answer(ArrayRef<StringRef> lines, raw_ostream &out);
  void showProgress(bool finished);

  VerdictOptions options;
  const Settings &settings;
  unsigned jobs;
  Statistics *statistics;
  /// The number of the last line that was read, over all files.
  size_t lineNumber = 0;
  size_t failed = 0;
  std::chrono::steady_clock::time_point lastProgress = std::chrono::steady_clock::now();
  bool skipsBlankLines = false;
  bool progressShown = false;
};

} // namespace dialc
