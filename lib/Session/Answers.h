// What an answer means, whether a flag scripts it or the user types it.
#pragma once

#include "Basic/Failure.h"
#include "Session/Record.h"

namespace dialc {

/// An answer as a program gives it: an option's value; or else an outcome's name; or else text.
/// What follows `text:` is always a person's text. A suggest also takes a card, by its id, title or
/// place; and a proposal `superseded`, `handed-off`, or edited arguments as a JSON object. An error
/// says what would be right.
Expected<Resolution> readAnswer(const Graph &graph, NodeId node, StringRef value);

/// A line that a person typed at the node's question. It is never an outcome's name.
Expected<Resolution> typedAnswer(const Graph &graph, NodeId node, StringRef line);

/// The answer to a proposal that the host allows.
Resolution unaskedYes(const Graph &graph, NodeId proposal);

Expected<bool> yesOrNo(StringRef line);

/// A confirm, a choice, a suggest or a delegate.
inline bool asksForDecision(const Node &node) { return node.isQuestion() && !node.takesText(); }

inline bool isYes(const Node &node, const Resolution &answer) {
  return asksForDecision(node) && answer.isPositive();
}

/// The elements of a suggest's array payload, as JSON.
std::vector<std::string> cardsOf(const Node &suggest);

inline bool takesSeveralCards(const Node &suggest) { return suggest.item->flag("multi"); }

/// The answer that takes these cards, each named by its id, title or place. With `multi` its value
/// is a list.
Expected<Resolution> pickCards(const Graph &graph, NodeId suggest, ArrayRef<StringRef> names);

/// Options can be chosen by number, unless a number is the value of one.
bool optionsAreNumbered(const Graph &graph, NodeId ask);

/// What `--answer` takes for the node: "yes|no".
std::string possibleAnswers(const Graph &graph, NodeId node);

} // namespace dialc
