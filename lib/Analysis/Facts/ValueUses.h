// Where a turn uses values.
#pragma once

#include "Analysis/Pass.h"

#include "llvm/ADT/StringSet.h"

#include <set>

namespace dialc {

/// Calls `visit` with each element of the node that has text in which a value may stand, and with
/// that text: the node itself, its options and its payloads, but not a block's steps.
void forEachTextWithBraces(const Graph &graph, NodeId node,
                           function_ref<void(const Item &, StringRef)> visit);

/// Stricter than the speller, since the host may well supply `date` to a turn that asks for `name`:
/// letter case and punctuation aside, one letter is wrong or two are swapped.
bool isSlipOf(StringRef typo, StringRef name);

/// The unknown-value error, with the fix of writing `{{meant}}` at that place.
void reportMisspelt(const PassContext &context, NodeId user, Range place, const Twine &message,
                    StringRef meant, Safety safety = Safety::Guess);

/// The unknown-value warning, for what the host may supply as `key`.
void reportUnset(const PassContext &context, NodeId user, Range place, StringRef written,
                 StringRef key);

/// The asks whose answers some acts use, in any spelling.
class UsedAnswers {
public:
  /// A block brings its steps.
  void add(const PassContext &context, NodeId act);
  bool has(const Graph &graph, NodeId ask) const;

private:
  void addOwn(const PassContext &context, NodeId node);

  std::set<NodeId> asks;
  /// Context keys, as the names of their variables.
  llvm::StringSet<> variables;
};

} // namespace dialc
