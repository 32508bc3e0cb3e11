// Which node of a new envelope stands for which of the old.
#pragma once

#include "Review/Meaning.h"

namespace dialc {

/// A node that was added or removed has no partner. Partners have one kind, and the partner of a
/// step is in the partner of its block.
struct Matching {
  Table<Node, NodeId> newOf, oldOf;
};

/// By id; then by content; and then, unless both have an id, by their place in the flow. Hashes
/// choose the partners, so a poor choice can make a report longer, and never hides a change.
Matching match(const Meaning &before, const Meaning &after);

} // namespace dialc
