#include "Analysis/Checks/EventFixes.h"

#include "IR/Mentions.h"
#include "IR/NameList.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// With more nodes than this to change, a fix for each of them would be quadratic.
constexpr size_t mostRenamed = 256;

/// A name that is written with references, or in WUCE's JSON, cannot be edited in place.
bool isWrittenAs(const PassContext &context, Range range, StringRef name) {
  return context.source.slice(range.begin, range.end) == name;
}

/// Puts the name first, where a yes or a success stands.
void addToList(Diagnostic &diagnostic, const Item &item, StringRef attribute, StringRef name) {
  if (const Attribute *list = item.find(attribute))
    diagnostic.withFix(Safety::Guess, {list->valueRange.begin, list->valueRange.begin},
                       name + (list->value.empty() ? "" : " "));
  else
    diagnostic.withFix(Safety::Guess, {item.nameRange().end, item.nameRange().end},
                       " " + attribute + "=\"" + name + "\"");
}

void sortEdits(Diagnostic &diagnostic) {
  if (diagnostic.fix)
    llvm::stable_sort(diagnostic.fix->edits,
                      [](const Edit &a, const Edit &b) { return a.range.begin < b.range.begin; });
}

/// Whether the text can stand in a list as one name, with no escape.
bool isPlainName(StringRef text) {
  SmallVector<ListedName, 4> names = splitNames(text);
  return names.size() == 1 && names.front().text == text && text.find_first_of("\"'<&") == npos;
}

std::string nameOnSide(const Graph &graph, const Yield &yield, Side side) {
  return (graph[yield.event].name + ":" + wordFor(graph[yield.node], side)).str();
}

} // namespace

StringRef wordFor(const Node &node, Side side) {
  bool positive = side == Side::Positive;
  if (side == Side::Timeout || side == Side::CommandTimeout)
    return "timeout";
  if (side == Side::ActionFailure)
    return "failed";
  if (node.kind == Tag::Suggest)
    return positive ? "selected" : "dismissed";
  if (node.kind == Tag::Delegate)
    return positive ? "accepted" : "rejected";
  if (node.askType == AskType::Confirm)
    return positive ? "confirmed" : "declined";
  if (node.kind == Tag::Ask)
    return positive ? "done" : "dismissed";
  return positive ? "done" : "failed";
}

std::string subjectOf(StringRef name) { return shorten(name.rsplit(':').first, 40); }

void renameEvent(Diagnostic &diagnostic, const PassContext &context, const Yield &yield,
                 const Twine &newName) {
  const Graph &graph = context.graph;
  const Event &event = graph[yield.event];
  if (event.producers.size() > mostRenamed || !isPlainName(newName.str()) ||
      (event.isAlternative && graph.alternatives.size() > mostRenamed * mostRenamed))
    return;
  std::vector<Range> mentions = mentionsOf(graph, yield.event);
  if (!llvm::all_of(mentions, [&](Range range) { return isWrittenAs(context, range, event.name); }))
    return;
  for (Range range : mentions)
    diagnostic.withFix(Safety::Guess, range, newName);
  sortEdits(diagnostic);
}

void spellOutSide(Diagnostic &diagnostic, const PassContext &context, const Yield &yield,
                  Side side) {
  renameEvent(diagnostic, context, yield, nameOnSide(context.graph, yield, side));
}

void suggestSides(Diagnostic &diagnostic, const PassContext &context, const Yield &yield) {
  diagnostic.withHelp("if that is meant, call it " +
                      quote(nameOnSide(context.graph, yield, yield.when.side)) + "; if not, " +
                      quote(nameOnSide(context.graph, yield, Side::Positive)));
  spellOutSide(diagnostic, context, yield, yield.when.side);
}

void suggestOptionName(Diagnostic &diagnostic, const PassContext &context, const Yield &yield,
                       StringRef value, StringRef otherwise) {
  std::string name = (context.graph[yield.event].name + ":" + value).str();
  diagnostic.withHelp("end the name in its option's value, as in " + quote(name) + otherwise);
  renameEvent(diagnostic, context, yield, name);
}

void separateYes(Diagnostic &diagnostic, const PassContext &context, const Yield &yes,
                 StringRef ownName, bool keepOthers) {
  const Graph &graph = context.graph;
  StringRef name = graph[yes.event].name;
  if (yes.implicit || !isWrittenAs(context, yes.range, name) || !isPlainName(ownName) ||
      graph[yes.event].isAlternative)
    return;
  diagnostic.withFix(Safety::Guess, yes.range, ownName);
  for (NodeId observer : graph.observersOf(yes.event))
    for (const Observe &observe : graph.observesOf(observer))
      if (observe.event == yes.event && observer != yes.node &&
          isWrittenAs(context, observe.range, name))
        diagnostic.withFix(Safety::Guess, observe.range,
                           keepOthers ? name + "|" + ownName : Twine(ownName));
  sortEdits(diagnostic);
}

void suggestWaiting(Diagnostic &diagnostic, const PassContext &context, NodeId later,
                    NodeId earlier) {
  const Graph &graph = context.graph;
  assert(graph[later].scope == graph[earlier].scope);
  ArrayRef<Yield> yields = graph.yieldsOf(earlier).take_front(mostRenamed);
  const Yield *own = llvm::find_if(yields, [&](const Yield &yield) {
    return !yield.implicit && yield.when == Condition() && graph[yield.event].producers.size() == 1;
  });
  bool exists = own != yields.end();
  std::string subject = replaceAll(graph.localId(earlier), "#", "");
  std::string name = exists ? graph[own->event].name.str()
                            : subject + ":" + wordFor(graph[earlier], Side::Positive).str();
  diagnostic.withHelp(
      (exists ? "add " + quote(name)
              : "add " + quote(name) + " to the yield of " + graph.describe(earlier) + ", and") +
      " to the observe of " + graph.describe(later));
  if (context.isWuce() || !isPlainName(name))
    return;
  if (!exists)
    addToList(diagnostic, *graph[earlier].item, "yield", name);
  addToList(diagnostic, *graph[later].item, "observe", name);
  sortEdits(diagnostic);
}

void suggestEither(Diagnostic &diagnostic, const PassContext &context, NodeId node,
                   StringRef reason) {
  const Graph &graph = context.graph;
  ArrayRef<Observe> observes = graph.observesOf(node);
  SmallVector<StringRef, 4> names;
  for (const Observe &observe : observes)
    names.push_back(graph[observe.event].name);
  std::string either = llvm::join(names, "|");
  diagnostic.withHelp(reason + "; to start on either, write " + quote(either));
  if (!context.isWuce() && llvm::all_of(observes, [&](const Observe &observe) {
        return isWrittenAs(context, observe.range, graph[observe.event].name);
      }))
    diagnostic.withFix(Safety::Guess, {observes.front().range.begin, observes.back().range.end},
                       either);
}

} // namespace dialc
