// The syntax tree of a bash script, as `bash -O extglob` reads it. Nothing is expanded.
#pragma once

#include "Commands/Command.h"

#include "llvm/ADT/iterator.h"

#include <array>
#include <memory_resource>

namespace dialc {

/// How deeply commands, quotes and expansions may nest.
constexpr size_t maxShellDepth = 100;

/// Each comment gives the node's children, and then what its `text` is.
enum class ShellKind : uint8_t {
  List,     ///< Pipelines.
  Pipeline, ///< One command or more; none for a bare `time` or `!`.
  // Commands. Redirects can follow the children of each.
  Simple,      ///< Assignments, Words and Redirects, as written.
  Subshell,    ///< A List.
  Group,       ///< A List.
  If,          ///< Lists: a condition and its branch in turn, then perhaps the `else` branch.
  While,       ///< Two Lists. Also `until`.
  For,         ///< The name's Word and the items' Words, or an Arithmetic; a List. Also `select`.
  Case,        ///< A Word; then for each clause its patterns' Words and a List.
  Test,        ///< `[[ … ]]`: the Words of its operands and their operators.
  Calculation, ///< `(( … ))`: an Arithmetic.
  Function,    ///< The name's Word, and a command. The name.
  Coprocess,   ///< A command.
  // What commands are made of.
  Word,       ///< Parts. The word as written.
  Assignment, ///< Perhaps a subscript's Arithmetic; the value's parts, or an Array. The name.
  Array,      ///< Words.
  Redirect,   ///< The target's Word, and a Heredoc after `<<`. The operator.
  Heredoc,    ///< The body's parts. The word that ends it, where that stands.
  // Parts.
  Text,         ///< None. The bytes that it stands for.
  Slot,         ///< None. Its range takes in a `\` or `$` that stands just before it.
  Parameter,    ///< The Arithmetic of a subscript or offset; the operand's parts. The name.
  Substitution, ///< A List. The opener: `$(`, a backtick, `<(` or `>(`.
  Arithmetic,   ///< Parts.
  Unparsed,     ///< Slots. bash reads this stretch only when it gets there, and will fail then.
};

enum class Quotes : uint8_t {
  None,
  Single, ///< Also a character after a backslash.
  Double,
  AnsiC, ///< `$'…'`
  Heredoc,
  QuotedHeredoc,
};

/// What follows a pipeline.
enum class Joint : uint8_t { Sequence, And, Or, Background };

/// What `${name…}` does.
enum class Expansion : uint8_t {
  Value,
  Default,  ///< `-` and `+`, with or without a colon.
  Assign,   ///< `=`
  Require,  ///< `?`
  Length,   ///< `${#name}`
  Indirect, ///< `${!name}`
  Edit,     ///< Any other operator.
};

struct ShellNode;

class ShellSiblings
    : public llvm::iterator_facade_base<ShellSiblings, std::forward_iterator_tag, const ShellNode> {
public:
  explicit ShellSiblings(const ShellNode *node = nullptr) : node(node) {}
  const ShellNode &operator*() const { return *node; }
  bool operator==(const ShellSiblings &other) const { return node == other.node; }
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the facade calls this one.
  ShellSiblings &operator++();

private:
  const ShellNode *node;
};

struct ShellNode {
  ShellKind kind;
  /// Of a part: the quotes that it stands in.
  Quotes quoting = Quotes::None;
  /// Of a Pipeline.
  Joint joint = Joint::Sequence;
  bool negated : 1 = false;
  /// Of a Substitution in backticks: bash removes backslashes first, so the List is approximate.
  bool approximate : 1 = false;
  /// Of a Parameter.
  Expansion expansion : 3 = Expansion::Value;
  /// Of a Slot: which one it is.
  uint32_t slot = 0;
  /// A command's range leaves out the bodies of its heredocs, unless they stand within it.
  Range range;
  StringRef text;
  ShellNode *parent = nullptr;
  ShellNode *first = nullptr;
  ShellNode *last = nullptr;
  ShellNode *next = nullptr;

  bool is(ShellKind wanted) const { return kind == wanted; }
  llvm::iterator_range<ShellSiblings> children() const {
    return {ShellSiblings(first), ShellSiblings()};
  }
  const ShellNode *firstChild(ShellKind wanted) const;
  /// The nearest ancestor of this kind, or null.
  const ShellNode *enclosing(ShellKind wanted) const;
};

inline ShellSiblings &ShellSiblings::operator++() {
  node = node->next;
  return *this;
}

/// Calls `visit` with the node and all below it, parents first.
template <typename Visit> void forEachNode(const ShellNode &root, Visit visit) {
  for (const ShellNode *node = &root;;) {
    visit(*node);
    if (node->first) {
      node = node->first;
      continue;
    }
    while (node != &root && !node->next)
      node = node->parent;
    if (node == &root)
      return;
    node = node->next;
  }
}

/// Whether `test` holds for the node or one below it.
template <typename Test> bool anyNode(const ShellNode &root, Test test) {
  bool found = false;
  forEachNode(root, [&](const ShellNode &node) { found = found || test(node); });
  return found;
}

/// A parsed script. It holds views of the text and the slots, which must outlive it.
class ShellScript {
public:
  /// Each slot starts with `{`, and is read as one piece of a word.
  explicit ShellScript(StringRef text, ArrayRef<Slot> slots = {});

  /// A List. After a fault it has what was read until then, and nodes may lack children.
  const ShellNode &root() const { return *list; }
  StringRef written(const ShellNode &node) const {
    return text.slice(node.range.begin, node.range.end);
  }
  /// A Word or Heredoc without its quotes; an Assignment with its name. Slots and short expansions
  /// stay as they are written, and a long one is `$_`.
  StringRef unquoted(const ShellNode &word) const;

  StringRef text;
  ArrayRef<Slot> slots;
  /// Why bash would refuse it; or a heredoc that never ends, at which bash only warns.
  std::optional<Finding> fault;

private:
  friend class ShellParser;
  /// A copy of the text that lives as long as the script.
  StringRef keep(StringRef part) const;

  /// Most commands fit here, and need no allocation.
  std::array<std::byte, 64 * sizeof(ShellNode)> firstBlock;
  mutable std::pmr::monotonic_buffer_resource arena{firstBlock.data(), firstBlock.size()};
  const ShellNode *list = nullptr;
};

/// Whether `&&` or `||` follows the pipeline.
inline bool continuesChain(const ShellNode &pipeline) {
  return pipeline.joint == Joint::And || pipeline.joint == Joint::Or;
}

/// The command of a pipeline that has just one; else null.
inline const ShellNode *onlyCommand(const ShellNode &pipeline) {
  return pipeline.first == pipeline.last ? pipeline.first : nullptr;
}

/// Whether a Parameter at or below the node has this name.
bool readsVariable(const ShellNode &root, StringRef name);

/// Whether the node stands in backticks whose List is approximate, where no edit is safe.
bool isInApproximate(const ShellNode &node);

/// The name of the function that holds the node; empty if none does.
StringRef functionAround(const ShellNode &node);

/// Whether the Parameter is `${!array[@]}`.
bool listsKeys(const ShellScript &script, const ShellNode &parameter);

/// Whether the Parameter is `${name:+text}`, which never gives the variable's own value.
bool givesAlternative(const ShellScript &script, const ShellNode &parameter);

/// Whether all of the word's parts are Text.
bool isLiteral(const ShellNode &word);

/// The text that the `\` or `$` before a Slot stands for, if it has one.
StringRef slotPrefix(const ShellScript &script, const ShellNode &slot);

/// The size of the variable's name that starts the text; 0 if none does.
size_t shellNameSize(StringRef text);

} // namespace dialc
