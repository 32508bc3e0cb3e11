// What may start with no question, and which yes a command acts on.
#pragma once

#include "Session/Binder.h"

namespace dialc {

class Consent {
public:
  Consent(const Record &record, const Binder &binder, const SessionOptions &options)
      : record(record), graph(record.graph), binder(binder), options(options),
        confirmed(graph.events.size()) {}

  /// What a person must agree to before the block starts. With no `envs`, there is nothing.
  BlockTask requestFor(NodeId block) const;
  /// The values that such a request shows, as one text.
  std::string valuesShownBy(NodeId block) const;
  /// The person has agreed. That holds for later runs of the block too, if they show the same.
  void grant(NodeId block, std::string shown) { granted[block] = std::move(shown); }
  /// Whether the host may accept the proposal without asking.
  bool allowsProposal(NodeId proposal) const;

  /// Follows a person's yes to the events that it fires, and on through the nodes that they start.
  void noteResolution(NodeId node, const Resolution &resolution);
  /// Any question that has a yes.
  NodeId findYes() const;
  /// A yes from which a block or an action has yet to start or end.
  NodeId findYesInForce() const;

private:
  bool isConfirmed(NodeId node) const;
  bool isAllowed(StringRef env) const;
  bool isAllowedAsReadOnly(NodeId node) const;
  NodeId findAccepted() const;

  const Record &record;
  const Graph &graph;
  const Binder &binder;
  const SessionOptions &options;
  /// For each event, whether it last fired after a person's yes.
  Table<Event, uint8_t> confirmed;
  std::map<NodeId, std::string> granted;
};

} // namespace dialc
