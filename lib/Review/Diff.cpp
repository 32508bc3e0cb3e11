#include "Review/Diff.h"

#include "Basic/Locator.h"
#include "Review/LostYes.h"
#include "Schema/Vocabulary.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace dialc {
namespace {

using Kind = Change::Kind;

/// Gives two triggers one number if partners fire them in the same ways.
class TriggerNumbers {
public:
  Table<Trigger, uint32_t> number(const Meaning &meaning, function_ref<NodeId(NodeId)> inNewTerms) {
    Table<Trigger, uint32_t> numbers;
    for (Trigger trigger : meaning.triggers) {
      for (Origin &origin : trigger.origins)
        origin.node = origin.node ? inNewTerms(origin.node) : NodeId();
      llvm::sort(trigger.origins);
      numbers.push_back(known.emplace(std::move(trigger.origins), known.size()).first->second);
    }
    return numbers;
  }

private:
  std::map<std::vector<Origin>, uint32_t> known;
};

std::string describeCondition(const Meaning &meaning, NodeId node) {
  ArrayRef<TriggerId> condition = meaning.nodes[node].condition;
  if (!condition.empty())
    return "after " + meaning.describe(condition);
  return meaning.graph.blockOf(node) ? "at the start of its block" : "at the start";
}

/// All that is not as by default.
std::string describeFields(const Meaning &meaning, NodeId node) {
  std::vector<std::string> lines;
  for (const auto &[name, value] : meaning.nodes[node].fields)
    if (name == textField)
      lines.insert(lines.begin(), value);
    else if (name != valuesField && value != defaultOf(meaning.graph[node].kind, name))
      for (StringRef line : llvm::split(value, '\n'))
        lines.push_back(name + ": " + line.str());
  return llvm::join(lines, "\n");
}

/// Until the lines are counted, each change has its offset in their place.
class Comparison {
public:
  Comparison(const Graph &older, const Graph &newer)
      : before(older), after(newer), matching(match(before, after)) {
    TriggerNumbers numbers;
    newNumbers = numbers.number(after, [](NodeId node) { return node; });
    oldNumbers = numbers.number(before, [&](NodeId node) {
      return matching.newOf[node] ? matching.newOf[node] : NodeId(newer.nodes.size() + node.index);
    });
  }

  std::vector<Change> run(const Options &options) {
    forEachNode(after.graph, [&](NodeId node) {
      if (NodeId partner = matching.oldOf[node])
        return compare(partner, node);
      add(Kind::Added, after, node, " added, " + describeCondition(after, node)).after =
          describeFields(after, node);
    });
    forEachNode(before.graph, [&](NodeId node) {
      if (!matching.newOf[node])
        add(Kind::Removed, before, node, " removed").before = describeFields(before, node);
    });
    if (isRewired)
      for (auto &[node, needs] : findLostYeses(before, after, matching, options))
        add(Kind::LostYes, after, node, " no longer needs: " + llvm::join(needs, " ")).needs =
            needs;
    return std::move(changes);
  }

private:
  /// In the order of the file.
  static void forEachNode(const Graph &graph, function_ref<void(NodeId)> visit) {
    for (NodeId act : graph.outer().nodes) {
      visit(act);
      llvm::for_each(graph.stepsOf(act), visit);
    }
  }

  Change &add(Kind kind, const Meaning &meaning, NodeId node, const Twine &what) {
    isRewired |= kind != Kind::Changed;
    const Graph &graph = meaning.graph;
    return changes.emplace_back(Change{kind, graph.fullId(node), graph[node].item->range.begin,
                                       (graph.describe(node) + what).str()});
  }

  void addChange(NodeId node, StringRef field, std::string older, std::string newer) {
    Change &change = add(Kind::Changed, after, node,
                         field == textField ? " changed" : " changed: " + field.str());
    change.field = field;
    change.before = std::move(older);
    change.after = std::move(newer);
  }

  bool areSame(ArrayRef<TriggerId> older, ArrayRef<TriggerId> newer) const {
    auto numbersOf = [](ArrayRef<TriggerId> triggers, const Table<Trigger, uint32_t> &numbers) {
      std::set<uint32_t> found;
      for (TriggerId trigger : triggers)
        found.insert(numbers[trigger]);
      return found;
    };
    return numbersOf(older, oldNumbers) == numbersOf(newer, newNumbers);
  }

  void compare(NodeId older, NodeId newer) {
    // An answer is given by its question's id, so there it counts even to have one.
    StringRef oldId = before.graph[older].id();
    StringRef newId = after.graph[newer].id();
    if (oldId != newId && (after.graph[newer].isQuestion() || (!oldId.empty() && !newId.empty())))
      addChange(newer, "id", oldId.str(), newId.str());

    const NodeMeaning &was = before.nodes[older];
    const NodeMeaning &is = after.nodes[newer];
    if (!areSame(was.condition, is.condition)) {
      isRewired = true;
      addChange(newer, "condition", describeCondition(before, older),
                describeCondition(after, newer));
    }
    if (!areSame(was.recovery, is.recovery))
      addChange(newer, "recovery", describeRecovery(before, older), describeRecovery(after, newer));
    if (was.fields != is.fields)
      compareFields(newer, was, is);
  }

  static std::string describeRecovery(const Meaning &meaning, NodeId node) {
    ArrayRef<TriggerId> recovery = meaning.nodes[node].recovery;
    return recovery.empty() ? "nothing recovers its failure"
                            : "counts as a success after " + meaning.describe(recovery);
  }

  void compareFields(NodeId node, const NodeMeaning &was, const NodeMeaning &is) {
    std::map<std::string, std::pair<std::string, std::string>, std::less<>> fields;
    for (const auto &[name, value] : was.fields)
      fields[name].first = value;
    for (const auto &[name, value] : is.fields)
      fields[name].second = value;
    std::erase_if(fields,
                  [](const auto &field) { return field.second.first == field.second.second; });
    for (auto &[name, values] : fields)
      // A changed text shows its own references.
      if (name != valuesField || fields.size() == 1)
        addChange(node, name, std::move(values.first), std::move(values.second));
  }

  Meaning before, after;
  Matching matching;
  Table<Trigger, uint32_t> oldNumbers, newNumbers;
  std::vector<Change> changes;
  /// Some node or condition differs, so a yes may be lost.
  bool isRewired = false;
};

/// Takes the offsets in order, so that the text is read once.
void countLines(std::vector<Change> &changes, const ValidTurn &turn, bool ofRemoved) {
  std::vector<size_t *> places;
  for (Change &change : changes)
    if ((change.kind == Kind::Removed) == ofRemoved)
      places.push_back(&change.line);
  llvm::sort(places, [](const size_t *a, const size_t *b) { return *a < *b; });
  Locator locator(turn.source().text);
  for (size_t *place : places)
    *place = locator.lineOf(*place);
}

} // namespace

std::vector<Change> diff(std::optional<ValidTurn> before, std::optional<ValidTurn> after,
                         const Options &options) {
  ArrayRef<CheckedGraph> older = before ? before->graphs() : ArrayRef<CheckedGraph>();
  ArrayRef<CheckedGraph> newer = after ? after->graphs() : ArrayRef<CheckedGraph>();
  size_t count = std::max(older.size(), newer.size());
  Graph none;
  none.scopes.emplace_back();
  std::vector<Change> changes;
  for (size_t index = 0; index < count; ++index)
    for (Change &change : Comparison(index < older.size() ? older[index].graph : none,
                                     index < newer.size() ? newer[index].graph : none)
                              .run(options)) {
      change.envelope = index + 1;
      if (count > 1)
        change.message.insert(0, "envelope " + std::to_string(change.envelope) + ": ");
      changes.push_back(std::move(change));
    }
  if (before)
    countLines(changes, *before, true);
  if (after)
    countLines(changes, *after, false);
  std::stable_partition(changes.begin(), changes.end(),
                        [](const Change &change) { return change.kind == Kind::LostYes; });
  return changes;
}

} // namespace dialc
