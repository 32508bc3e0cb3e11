// The IR of one envelope. Nodes and events are both vertices, so its size is that of the markup.
#pragma once

#include "Basic/Options.h"
#include "Commands/Env.h"
#include "IR/Id.h"
#include "Syntax/Tree.h"

#include <string>

namespace dialc {

struct Scope;
struct Node;
struct Event;
struct Option;
struct Observe;
struct Yield;
using ScopeId = Id<Scope>;
using NodeId = Id<Node>;
using EventId = Id<Event>;
using OptionId = Id<Option>;

/// The group of a node's names that an outcome fires.
enum class Side : uint8_t {
  Positive,
  Negative,
  /// An ask was not answered in time.
  Timeout,
  /// A step or a block ran out of time, which fires its Negative names too.
  CommandTimeout,
  /// A proposal was accepted, and its action failed.
  ActionFailure,
  Never,
};

/// The rule that gave a name its condition.
enum class Basis : uint8_t {
  /// The name ends in its option's value.
  OptionValue,
  /// The name is left over, and stands in its option's place.
  OptionPlace,
  LastWord,
  FirstWord,
  /// The name is negative as the second of a pair.
  Pair,
  /// No rule applies, so the name is positive.
  Default,
};

/// What must hold of a node's outcome for a name to fire.
struct Condition {
  Side side = Side::Positive;
  /// The option is set if the name belongs to one option of a choice.
  OptionId option;

  bool operator==(const Condition &) const = default;
};

enum class AskType : uint8_t { None, Text, Choice, Confirm, Number, File };

/// The acts of the envelope, or the steps of one block.
struct Scope {
  /// The outer scope has no block.
  NodeId block;
  IdRange<Node> nodes;
  IdRange<Event> events;
};

/// An act or a step.
struct Node {
  const Item *item;
  /// These two are null if the element lacks them.
  const Attribute *idAttribute = nullptr;
  const Attribute *keyAttribute = nullptr;
  /// An ask's `timeout`, in seconds.
  double timeout = 0;
  ScopeId scope;
  /// A block's own scope.
  ScopeId steps;
  /// Which of its kind it is in its scope, from 1.
  uint32_t ordinal = 0;
  /// The N of `until="runs >= N"`; 0 without it.
  uint32_t until = 0;
  IdRange<Observe> observes;
  /// Those that belong to no option come first, as written; then each option's.
  IdRange<Yield> yields;
  IdRange<Option> options;
  Tag kind;
  /// An ask whose `response-type` is invalid has None, as other nodes do.
  AskType askType = AskType::None;
  /// An act has Other.
  Env env = Env::Other;
  bool hasTimeout : 1 = false;
  /// It is a suggest with an `action`.
  bool isProposal : 1 = false;
  /// Its `observe` has a `+` or a `|`, and so means just what it says.
  bool hasOperator : 1 = false;
  /// A value may stand in its text, an option or a payload. Never set for a block.
  bool mayHoldBraces : 1 = false;
  /// It is a query whose names ask whether it finds anything, so it fails if it gives no rows.
  bool failsWithoutRows : 1 = false;
  /// Its first name stands where a yes or a success does, but reads as a no or a failure.
  bool hasMisplacedName : 1 = false;

  /// The id is as written, and empty if there is none.
  StringRef id() const { return idAttribute ? idAttribute->value : StringRef(); }
  StringRef contextKey() const { return keyAttribute ? keyAttribute->value : StringRef(); }
  bool holds(Tag child) const { return item->firstChild(child) != nullptr; }
  bool isCommand() const { return kind == Tag::Step || kind == Tag::Execute; }
  bool takesText() const {
    return askType == AskType::Text || askType == AskType::Number || askType == AskType::File;
  }
  bool isQuestion() const {
    return kind == Tag::Ask || kind == Tag::Suggest || kind == Tag::Delegate;
  }
};

struct Event {
  StringRef name;
  /// Indices into the graph's lists of producers and observers.
  IdRange<const Yield *> producers;
  IdRange<NodeId> observers;
  /// The host fires it.
  bool external = false;
  /// An unknown attribute or a stray element holds its name.
  bool inStrayValue = false;
  /// It counts as fired all the same; see Assumptions.h.
  bool assumed = false;
  /// It stands for `a|b`: every outcome that fires one of its alternatives fires it too.
  bool isEither = false;
  /// Some `a|b` names it.
  bool isAlternative = false;

  bool isObserved() const { return !observers.empty() || isAlternative; }
  bool firedAtStart() const { return external || assumed; }
};

struct Option {
  const Item *item;
  StringRef value;
  bool enabled;
  /// Its value reads as a way out of the question, as `keep` and `not-yet` do.
  bool declines = false;
  /// The side is Negative if the value is a refusal word.
  Side side = Side::Positive;
};

/// One name of a node's `observe`. A repeated name stands once.
struct Observe {
  EventId event;
  Range range;
};

/// One name of an `a|b` in a node's `observe`.
struct Alternative : Observe {
  NodeId node;
  EventId either;
};

/// One name that a node can fire.
struct Yield {
  EventId event;
  NodeId node;
  Range range;
  Condition when;
  WordClass wordClass = WordClass::Unlisted;
  Basis basis = Basis::Default;
  /// Its author may have meant another outcome, so no command may start on it.
  bool isGuess = false;
  /// `yield` does not list it: it is an option's own `choice:V`, or the `a|b` of the yield before.
  bool implicit = false;
};

constexpr size_t maxEitherYields = 1'000'000;

struct Graph {
  /// The `dial` element, or the root of a tree that has none.
  const Item *envelope = nullptr;
  /// The outer scope comes first, and each scope's nodes are in the order of the file.
  Table<Scope> scopes;
  Table<Node> nodes;
  Table<Event> events;
  Table<Option> options;
  std::vector<Observe> observes;
  /// The alternatives are in the order of their nodes.
  std::vector<Alternative> alternatives;
  std::vector<Yield> yields;
  std::vector<const Yield *> producers;
  std::vector<NodeId> observers;
  /// How many yields the `a|b` events need. Those past `maxEitherYields` are left out.
  size_t eitherYieldCount = 0;
  /// Holds the names that the source does not.
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 512, 512, 1> arena;

  const Scope &operator[](ScopeId id) const { return scopes[id]; }
  const Node &operator[](NodeId id) const { return nodes[id]; }
  const Event &operator[](EventId id) const { return events[id]; }
  const Option &operator[](OptionId id) const { return options[id]; }

  const Scope &outer() const { return scopes.front(); }
  IdRange<Node> allNodes() const { return {0, nodes.size()}; }
  IdRange<Node> allSteps() const { return {outer().nodes.limit, nodes.size()}; }
  IdRange<Event> allEvents() const { return {0, events.size()}; }

  ArrayRef<Observe> observesOf(NodeId id) const { return slice(observes, nodes[id].observes); }
  ArrayRef<Yield> yieldsOf(NodeId id) const { return slice(yields, nodes[id].yields); }
  ArrayRef<Alternative> alternativesOf(NodeId id) const;
  /// The producers are in the order of their nodes.
  ArrayRef<const Yield *> producersOf(EventId id) const {
    return slice(producers, events[id].producers);
  }
  /// The observers are in rising order.
  ArrayRef<NodeId> observersOf(EventId id) const { return slice(observers, events[id].observers); }

  /// The steps of a block; none for any other node.
  IdRange<Node> stepsOf(NodeId id) const {
    return nodes[id].steps ? scopes[nodes[id].steps].nodes : IdRange<Node>();
  }
  /// The block of a step; none for an act.
  NodeId blockOf(NodeId id) const { return scopes[nodes[id].scope].block; }
  /// The block of a step; an act itself.
  NodeId actOf(NodeId id) const { return blockOf(id) ? blockOf(id) : id; }
  /// A step's `env`, with a built-in one by its main name.
  StringRef envName(NodeId step) const;

  /// Its `id`, or else KIND#N.
  std::string localId(NodeId id) const;
  /// For a step, BLOCK/STEP.
  std::string fullId(NodeId id) const;
  /// For a message: "step 'op/build'", or "'ask#2'".
  std::string describe(NodeId id) const;
  /// Where a diagnostic about the whole node points.
  Range place(NodeId id) const { return nodes[id].item->nameRange(); }

private:
  template <typename T> static ArrayRef<T> slice(const std::vector<T> &all, IdRange<T> range) {
    return {all.data() + range.first, range.size()};
  }
};

/// "inform", "execute", "step".
StringRef kindName(Tag kind);
/// The value of `response-type`.
StringRef nameOf(AskType type);

} // namespace dialc
