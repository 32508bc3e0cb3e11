// What the user can set about how an input is understood. lib/Driver and the commands fill it in.
#pragma once

#include "Basic/LLVM.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace dialc {

/// What a word in an event's name says about the outcome that fires it.
enum class WordClass : uint8_t { Unlisted, Approval, Done, Refusal, Failure, Timeout };

struct Options {
  /// Events that the host fires in the outer scope.
  std::vector<std::string> externals;
  /// Lower-case words to add to schema/outcome-words.txt, whose own words keep their class.
  std::map<std::string, WordClass, std::less<>> outcomeWords;
  /// The one envelope to look at, counted from 1.
  std::optional<unsigned> envelope;
  /// The steps that the search for dead joins may take in an envelope, in place of the default.
  std::optional<uint64_t> joinBudget;
  bool singleThreaded = false;

  /// Whether an envelope of this many items is worth a second thread.
  bool splitsWork(size_t items) const { return !singleThreaded && items > 5000; }
};

} // namespace dialc
