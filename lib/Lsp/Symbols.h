// The events, ids and context keys of a turn, and the places where each is written.
#pragma once

#include "IR/Values.h"
#include "Lsp/Snapshot.h"

namespace dialc::lsp {

struct Occurrence {
  Range range;
  /// Here an event is fired, an id is given or a key is set.
  bool isDefinition;
};

struct Symbol {
  enum class Kind : uint8_t { Event, Id, Key };

  Kind kind;
  StringRef name;
  /// The occurrence under the cursor.
  Range range;
  Envelope envelope;
  /// An event's scope.
  ScopeId scope;
  /// The node that has the id.
  NodeId node;
  /// In the order of the source.
  std::vector<Occurrence> occurrences;

  /// For an event. Not set for a flow's trigger that no scope lists.
  EventId event() const;
  /// Whether the symbol is an event that the host fires.
  bool isExternal() const;
};

/// The node that an `of` names, by its id or as BLOCK/STEP; none if it could mean several.
NodeId acknowledgedNode(const Graph &graph, ValueNames &values, StringRef of);

std::optional<Symbol> symbolAt(const Snapshot &snapshot, size_t offset);

} // namespace dialc::lsp
