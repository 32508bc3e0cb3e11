// Where a turn uses values.
#pragma once

#include "IR/Values.h"

#include "llvm/ADT/StringSet.h"

#include <set>

namespace dialc {

/// Calls `visit` with each element of the node that has text in which a value may stand, and with
/// that text: the node itself, its options and its payloads, but not a block's steps.
void forEachTextWithBraces(const Graph &graph, NodeId node,
                           function_ref<void(const Item &, StringRef)> visit);

/// Whether, letter case and punctuation aside, one letter is wrong or two are swapped. This is
/// stricter than the speller, since the host may well supply `date` to a turn that asks for `name`.
bool isSlipOf(StringRef typo, StringRef name);

/// The asks whose answers some acts use, in any spelling.
class UsedAnswers {
public:
  /// Adds what the act uses, with its steps and its arguments.
  void add(const Graph &graph, ValueNames &values, NodeId act);
  bool has(const Graph &graph, NodeId ask) const;

private:
  void addOwn(const Graph &graph, ValueNames &values, NodeId node);

  std::set<NodeId> asks;
  /// Context keys, as the names of their variables.
  llvm::StringSet<> variables;
};

} // namespace dialc
