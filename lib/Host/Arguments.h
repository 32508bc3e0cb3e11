// Checks the arguments of a call against its action, and says in plain words what is wrong.
#pragma once

#include "Basic/Diagnostic.h"
#include "Host/Description.h"
#include "Host/Names.h"
#include "Host/Violations.h"

namespace dialc {

struct ArgumentFault {
  /// The path of the member, as in `items.0.title`; empty for the arguments as a whole.
  std::string field;
  /// A view of the arguments' text: the member's key or value, or an object's opening brace.
  StringRef place;
  std::string message;
  std::string help;
  /// The JSON that was meant in place of `replaced`, which is a view like `place`.
  std::optional<std::string> replacement;
  StringRef replaced = place;
  Safety safety = Safety::Guess;
};

/// One for each fault. `arguments` has been read to its full depth.
std::vector<ArgumentFault> findArgumentFaults(const HostAction &action, const JsonValue &arguments,
                                              function_ref<Known(const JsonValue &)> known,
                                              Speller &speller);

} // namespace dialc
