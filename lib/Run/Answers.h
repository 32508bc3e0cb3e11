// What an answer means, whether a flag scripts it or the user types it.
#pragma once

#include "Basic/Failure.h"
#include "Run/Record.h"

namespace dialc {

/// A line typed at the node's question. An error says what would be right.
Expected<Resolution> typedAnswer(const Graph &graph, NodeId node, StringRef line);

Expected<bool> yesOrNo(StringRef line);

/// Options can be chosen by number, unless a number is the value of one.
bool optionsAreNumbered(const Graph &graph, NodeId ask);

/// What `--answer` takes for the node: "yes|no".
std::string possibleAnswers(const Graph &graph, NodeId node);

/// The `--answer` flags.
class Script {
public:
  /// `flag` is ID=VALUE. A node that repeats takes its answers in order, and then keeps the last.
  Error add(const Graph &graph, NodeIndex &index, StringRef flag, bool dryRun);

  std::optional<Resolution> take(NodeId node);
  /// Passes over an answer that the journal already has.
  void noteReplayed(NodeId node, const Resolution &resolution);
  /// After a replay: it is an error to answer differently what cannot be asked again.
  Error checkAgainst(const Record &record) const;
  /// Whether it answers a node that is still open.
  bool hasNews(const Record &record) const;

private:
  struct Answers {
    std::vector<Resolution> list;
    size_t next = 0;
  };

  std::map<NodeId, Answers> answers;
};

} // namespace dialc
