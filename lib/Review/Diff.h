// What a change does to the meaning of a turn.
#pragma once

#include "Frontend/ValidTurn.h"

namespace dialc {

struct Change {
  enum class Kind : uint8_t { LostYes, Changed, Added, Removed };

  Kind kind;
  /// The node's full id and its line: in the old turn if it was removed, and else in the new.
  std::string node;
  size_t line = 0;
  /// One line, which names the node: "ask 'go' changed: timeout".
  std::string message;
  /// What has changed: "text", "condition", "option" or the name of an attribute, for example.
  std::string field;
  /// That field, or a whole node that was added or removed.
  std::string before, after;
  /// For a lost yes: "go=yes".
  std::vector<std::string> needs;
  /// Counted from 1.
  size_t envelope = 1;
};

/// Each lost yes comes first. If there is no change, the two have the same runs. Envelopes are
/// compared in order, and a turn that is not given has none.
std::vector<Change> diff(std::optional<ValidTurn> before, std::optional<ValidTurn> after,
                         const Options &options);

} // namespace dialc
