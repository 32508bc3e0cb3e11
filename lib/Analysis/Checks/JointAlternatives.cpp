// ambiguous-outcome: two names read as alternatives and are observed apart, but fire together.
#include "Analysis/Checks/EventFixes.h"
#include "IR/Mentions.h"
#include "IR/Naming.h"
#include "IR/Words.h"
#include "Schema/Advice.h"

namespace dialc {
namespace {

/// Comparing every pair of a longer list would be quadratic.
constexpr size_t mostCompared = 32;

bool readsAsNegative(const Graph &graph, const Yield &name) {
  return name.wordClass == WordClass::Unlisted
             ? endsInListed(graph[name.event].name, WordList::Trouble)
             : !isAffirmative(name.wordClass);
}

/// A question has one answer, so any two of its names are alternatives. Elsewhere they may be two
/// results, as `title body` are.
bool areAlternatives(const Graph &graph, const Yield &a, const Yield &b) {
  const Node &node = graph[a.node];
  StringRef first = graph[a.event].name;
  StringRef second = graph[b.event].name;
  return node.isQuestion() || readsAsNegative(graph, a) != readsAsNegative(graph, b) ||
         (node.isCommand() && shareStem(first, second)) || areOpposites(first, second);
}

void adviseOnStatement(Diagnostic &diagnostic, const PassContext &context, const Node &node) {
  diagnostic.withHelp(R"(to let the person decide, use <dial-ask response-type="confirm"> or a )"
                      "choice; if both should fire, keep one name");
  const Item &item = *node.item;
  if (node.yields.size() == 2 && item.tag == Tag::Inform && !item.find("render") &&
      !item.find("response-type"))
    renameElement(diagnostic, Safety::Guess, item, context.source, "dial-ask",
                  R"( response-type="confirm")");
}

/// The fix takes each name for the option in its place, or else for a yes.
void adviseOnChoice(Diagnostic &diagnostic, const PassContext &context, NodeId choice) {
  const Graph &graph = context.graph;
  IdRange<Option> options = graph[choice].options;
  Names written = writtenYields(graph, choice);
  for (size_t index = 0; index < std::min(written.size(), mostCompared); ++index) {
    const Yield &name = *written[index];
    if (name.basis != Basis::Default)
      continue;
    if (index < options.size() && written.size() >= options.size())
      renameEvent(diagnostic, context, name,
                  graph[name.event].name + ":" + graph[OptionId(options.first + index)].value);
    else
      spellOutSide(diagnostic, context, name, Side::Positive);
  }
  diagnostic.withHelp("end each name in its option's value, or observe choice:VALUE");
}

void reportAlternatives(const PassContext &context, const Yield &name, const Yield &other,
                        NodeId observer) {
  const Graph &graph = context.graph;
  const Node &node = graph[name.node];
  const Yield &first = *std::min(&name, &other);
  const Yield &second = *std::max(&name, &other);
  std::string firing = node.isCommand() ? "success" : "the same answer";
  Diagnostic &both =
      context
          .report(Code::AmbiguousOutcome, name.node, name.range,
                  quote(graph[first.event].name) + " and " + quote(graph[second.event].name) +
                      " read as alternatives, but " +
                      (hasOneOutcome(node) ? graph.describe(name.node) + " takes no answer, and"
                                           : firing) +
                      " fires both")
          .withSubject(node.item->range)
          .withNote(graph.place(observer),
                    graph.describe(observer) + " observes only " + quote(graph[name.event].name));
  if (hasOneOutcome(node))
    return adviseOnStatement(both, context, node);
  if (node.askType == AskType::Choice)
    return adviseOnChoice(both, context, name.node);
  std::string subject = subjectOf(graph[first.event].name);
  both.withHelp((node.isCommand() ? "let the exit status decide: yield=\"" + subject + ":ok " +
                                        subject + ":failed\""
                                  : "to branch on more than a yes and a no, ask a choice") +
                "; if both should fire, keep one name");
  // The fix takes the second name for the no or the failure, unless its words speak against that.
  bool isSecondNegative = !node.takesText() && !isAffirmative(second.wordClass) &&
                          !endsInListed(graph[second.event].name, WordList::Result);
  if (isSecondNegative)
    spellOutSide(both, context, second, Side::Negative);
  else
    spellOutSide(both, context, name, Side::Positive);
}

void checkNode(const PassContext &context, NodeId node) {
  const Graph &graph = context.graph;
  Names names = sharedNames(graph, node);
  llvm::erase_if(names, [](const Yield *name) { return name->when.side != Side::Positive; });
  for (const Yield *name : names) {
    // A name such as `done` fires just when it says, unless the act cannot end in another way.
    if (!graph[name->event].isObserved() ||
        (isAffirmative(name->wordClass) && !hasOneOutcome(graph[node])))
      continue;
    for (const Yield *other : ArrayRef<const Yield *>(names).take_front(mostCompared))
      if (other != name && areAlternatives(graph, *name, *other))
        if (NodeId observer = context.observerWithout(*name, *other))
          return reportAlternatives(context, *name, *other, observer);
  }
}

} // namespace

void checkJointAlternatives(const PassContext &context) {
  for (NodeId id : context.graph.allNodes())
    // An ask of an invalid type is a fault of its own, and has no outcomes to tell apart.
    if (const Node &node = context.graph[id];
        node.yields.size() > 1 && !node.hasMisplacedName &&
        (node.kind != Tag::Ask || node.askType != AskType::None))
      checkNode(context, id);
}

} // namespace dialc
