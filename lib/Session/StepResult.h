// How a step ended, as its host reports it.
#pragma once

#include "Basic/LLVM.h"

#include <optional>
#include <string>

namespace dialc {

/// A stream of output, of which only the two ends are kept.
class CappedText {
public:
  static constexpr size_t capacity = 1 << 20;

  struct Ends {
    StringRef head, tail;
    /// The number of bytes between them. If it is 0, `head` is the whole text.
    size_t cut = 0;
  };

  CappedText() = default;
  explicit CappedText(StringRef bytes) { append(bytes); }

  void append(StringRef bytes);
  /// At most `limit` bytes in all, cut between characters.
  Ends ends(size_t limit) const;

private:
  std::string kept;
  /// The bytes that are missing from the middle of `kept`.
  size_t dropped = 0;
};

/// The line that stands for the middle of a text.
std::string cutLine(size_t bytes);
/// The two ends of a text, with at most `limit` bytes in all, and that line between them.
std::string cutMiddle(StringRef text, size_t limit);

struct StepResult {
  /// As a shell gives it: 128 and the number, for a signal. Not set if no process ran.
  std::optional<int> exit;
  CappedText out, err;
  /// Why the step failed, where the exit status does not say.
  std::string problem;
  /// Where the steps that follow run. If empty, they run where this step began.
  std::string directory;
  bool timedOut = false;
  /// For a `sql` step: all that its host has handed in, for `Rows::read`.
  std::string rows;

  bool succeeded() const { return exit == 0 && problem.empty() && !timedOut; }
  bool endedBySignal() const { return exit > 128; }
};

} // namespace dialc
