// What the user can set about how an input is understood. The configuration and flags fill it in.
#pragma once

#include "Basic/LLVM.h"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace dialc {

/// What a word in an event's name says about the outcome that fires it.
enum class WordClass : uint8_t { Unlisted, Approval, Done, Refusal, Failure, Timeout, Contrary };

class HostDescription;

struct Options {
  /// Events that the host fires in the outer scope.
  std::vector<std::string> externals;
  /// The context keys that the host gives a value, by `--set` or as its `inputs`.
  std::set<std::string, std::less<>> suppliedKeys;
  /// Lower-case words to add to schema/outcome-words.txt, whose own words keep their class.
  std::map<std::string, WordClass, std::less<>> outcomeWords;
  /// Null if nothing is known of the host.
  std::shared_ptr<const HostDescription> host;
  /// The input is documentation, whose examples may be templates. The frontend sets this.
  bool isExample = false;
  /// The one envelope to look at, counted from 1.
  std::optional<unsigned> envelope;
  /// The steps that the search for dead joins may take in an envelope, in place of the default.
  std::optional<uint64_t> joinBudget;
};

} // namespace dialc
