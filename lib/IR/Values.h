// What each `{{reference}}` in a turn's prose and commands names.
#pragma once

#include "Basic/Options.h"
#include "IR/Graph.h"

#include "llvm/ADT/StringMap.h"

namespace dialc {

struct ValueReference {
  enum class Kind : uint8_t {
    /// A context key that a declare or an ask of this turn sets.
    Key,
    /// The answer of an ask or a suggest.
    Answer,
    /// The output of a step or of a block's last step that ran, or the result of a proposal's
    /// action.
    Output,
    /// Nothing in the turn has this name, so the host must supply it. A key may hold dots, so the
    /// longest start of `path` that the host has is the key, and the rest are its members.
    Unknown,
  };

  /// Where it is in the text, braces included.
  Range range;
  /// All between the braces, but for blanks.
  StringRef path;
  Kind kind = Kind::Unknown;
  /// For an answer or an output.
  NodeId node;
  /// The start of `path` that is the key or the node's id.
  StringRef name;
  /// The way from that value to the one that is meant; see `splitMembers`.
  StringRef members;
  /// For an unknown one: unless the host has the value, these braces are just text, as are
  /// `{{ title }}` with its blanks, and those that ForeignBraces.h knows.
  bool mayBeText = false;
  /// The node in whose text it stands.
  NodeId user;
};

/// `items.0.id` and `items[0].id` are both "items", "0" and "id".
SmallVector<StringRef, 4> splitMembers(StringRef members);

/// Whether the path is a key that the host supplies, or a member of one.
bool isSupplied(const Options &options, StringRef path);

/// The path that `text` starts with, such as `make.output.items[0]`; empty if there is none.
StringRef valuePathAt(StringRef text);

/// The names of one turn's values. Its tables are made when they are first needed.
class ValueNames {
public:
  explicit ValueNames(const Graph &graph) : graph(graph) {}

  /// The references in a text of `user`, in order: its command if it is a step, and else its prose,
  /// an option's label or a payload. Here `text` must still have its escapes, as JSON does.
  SmallVector<ValueReference, 2> referencesIn(NodeId user, StringRef text);
  /// The same for the text of an element, in which escaped braces have been decoded.
  SmallVector<ValueReference, 2> referencesIn(NodeId user, const Item &element, StringRef text);

  /// What the path names for `user`. The range is not set.
  ValueReference resolve(NodeId user, StringRef path);

  /// The declares and asks that set the key, in the order of the file.
  ArrayRef<NodeId> settersOf(StringRef key);

  /// The nodes that give the value; none for an unknown one. The result may point into `reference`.
  ArrayRef<NodeId> sourcesOf(const ValueReference &reference);

  /// The nodes that have this id, acts first.
  ArrayRef<NodeId> nodesWithId(StringRef id);

  /// Whether the value can only be a number ask's answer.
  bool isNumber(const ValueReference &reference);

private:
  void index();
  NodeId findOutput(NodeId user, StringRef id);
  bool resolveName(NodeId user, ValueReference &reference);

  const Graph &graph;
  bool indexed = false;
  llvm::StringMap<SmallVector<NodeId, 1>> setters, ids;
};

} // namespace dialc
