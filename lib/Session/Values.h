// The values of a running turn, and how they fill its prose.
#pragma once

#include "IR/Values.h"
#include "Session/Secrets.h"
#include "Session/Task.h"

namespace dialc {

/// Once this many bytes of values have gone into a text, a command or a call, no more do. Otherwise
/// forty declares that each name the one before twice would fill the memory.
constexpr size_t maxFilledBytes = 16 << 20;

class Values {
public:
  Values(const Graph &graph, Context context)
      : context(std::move(context)), names(graph), graph(graph) {}

  /// With no JSON, the node has none.
  void setAnswer(NodeId question, Value value) { answers[question] = std::move(value); }
  /// For a step, a block or a proposal.
  void setOutput(NodeId node, Value value) { outputs[node] = std::move(value); }
  /// A block starts again. Until that run ends, other acts still get the outputs of the one before.
  void repeat(NodeId block);
  void endRun(NodeId block) { earlierOutputs.erase(block); }
  /// Whether some reference names the output of this node, or of its block.
  bool isReferenced(NodeId node);
  /// The text of each member of the value that a reference names by this key.
  std::vector<std::string> referencedMembers(StringRef key, StringRef json);

  /// Whether the turn or the host sets what the reference names, now or later.
  bool isKnown(const ValueReference &reference) const;
  /// An error says why there is no value. The value may have a flaw. With `isExact`, a real in a
  /// query's result keeps all its digits.
  Expected<Value> lookUp(const ValueReference &reference, bool isExact = false) const;

  /// The JSON with each reference in its strings filled in, and the flaw of any of them.
  Value fillJson(NodeId user, StringRef json);
  /// The same for the text of a payload or a declare, which is a string unless it holds JSON.
  Value fillJson(NodeId user, const Item &element, size_t &filledBytes);
  /// The filled value that a declare gives its key. All declares share one `maxFilledBytes`.
  Value declaredBy(NodeId declare);
  Content contentOf(NodeId act, const Secrets &secrets);

  Context context;
  /// Mutable only since it builds its tables on first use.
  mutable ValueNames names;

private:
  struct Filled {
    std::string text;
    Flaw flaw = Flaw::None;
  };

  /// An unknown reference stays as it is, and a known one with no value becomes a placeholder.
  /// In JSON, a reference outside a string becomes the value itself.
  /// Adds the bytes that go in to `filledBytes`.
  Filled fill(StringRef text, ArrayRef<ValueReference> references, bool inJson,
              size_t &filledBytes);
  /// The context's entry for the reference, and the members that follow its key.
  std::pair<const Context::Entry *, StringRef> findKey(const ValueReference &reference) const;
  /// Whatever the turn calls by the same name, a path that the host's values have means theirs.
  std::optional<Value> findHostValue(StringRef path) const;
  /// The answer or the output that the reference starts with; or null.
  const Value *findResult(const ValueReference &reference) const;
  void forEachReference(function_ref<void(const ValueReference &)> visit);

  const Graph &graph;
  std::map<NodeId, Value> answers, outputs;
  /// By block.
  std::map<NodeId, std::map<NodeId, Value>> earlierOutputs;
  size_t declaredBytes = 0;
  std::optional<std::set<NodeId>> referenced;
};

/// The members of a path that starts with the key.
std::optional<StringRef> membersAfterKey(StringRef path, StringRef key);

/// Calls `visit` with the node's own text, and that of each of its options and payloads.
void forEachText(const Node &node, function_ref<void(const Item &, StringRef)> visit);

} // namespace dialc
