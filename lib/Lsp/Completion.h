// What could be written at the cursor.
#pragma once

#include "Lsp/Snapshot.h"

namespace dialc::lsp {

struct Offer {
  enum class Kind : uint8_t { Tag, Attribute, Constant, Event, Value, Action, Member };

  Kind kind;
  std::string label;
  std::string detail;
  std::string documentation;
  /// What to write, if that is not just the label.
  std::string insertion;
  /// The offer is an attribute's name, which an editor may follow with quotes around the cursor.
  bool wantsValue = false;
};

struct Completions {
  /// What an offer replaces. It is on one line, and has the cursor in it.
  Range range;
  /// The likeliest first, and each label once. The editor picks those that match what is typed.
  std::vector<Offer> offers;
};

Completions complete(const Snapshot &snapshot, size_t offset);

} // namespace dialc::lsp
