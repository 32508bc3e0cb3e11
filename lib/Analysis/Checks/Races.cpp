// race
#include "Analysis/Pass.h"
#include "IR/Mentions.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

#include <list>
#include <map>

namespace dialc {
namespace {

using Use = PathUse::Kind;

struct StepPath : PathUse {
  NodeId step;
};

using Changes = std::list<const StepPath *>;

/// Whether the two uses of one path, or of a path and one below it, can spoil each other.
bool conflict(const StepPath &change, const StepPath &other) {
  if (other.kind == Use::MakesFolder)
    return change.kind == Use::Deletes;
  return change.kind != Use::Appends || other.kind != Use::Appends;
}

/// Empty if the path has no slash.
StringRef folderOf(StringRef path) {
  size_t slash = path.rfind('/');
  return slash == npos ? StringRef() : path.take_front(slash);
}

StringRef verbFor(Use kind) {
  return kind == Use::Deletes ? "deletes" : (kind == Use::MakesFolder ? "makes" : "writes");
}

/// Looks at steps that may run together: those of one block, or of blocks that observe the same
/// names.
class RaceSearch {
public:
  explicit RaceSearch(const PassContext &context)
      : context(context), graph(context.graph), budget(4096 + 64 * graph.nodes.size()),
        reported(graph.nodes.size()) {}

  void check(ArrayRef<NodeId> blocks) {
    if (blocks.size() == 1 && isSequence(blocks.front()))
      return;
    std::vector<StepPath> paths;
    for (NodeId block : blocks)
      for (NodeId step : graph.stepsOf(block))
        if (context.liveness().live[step])
          addPaths(step, paths);
    llvm::StringMap<Changes> changes;
    for (const StepPath &path : paths)
      if (path.changesPath())
        changes[path.path].push_back(&path);
    for (const StepPath &use : paths)
      for (StringRef path = use.path; !path.empty(); path = folderOf(path))
        if (auto found = changes.find(path); found != changes.end())
          checkUse(use, path, found->second);
    llvm::sort(races);
    for (auto [change, use] : std::exchange(races, {}))
      report(*change, *use);
  }

private:
  /// Each step waits for the one before it.
  bool isSequence(NodeId block) const {
    NodeId previous;
    for (NodeId step : graph.stepsOf(block)) {
      if (previous && llvm::none_of(graph.observesOf(step), [&](const Observe &observe) {
            ArrayRef<const Yield *> producers = graph.producersOf(observe.event);
            return producers.size() == 1 && producers.front()->node == previous;
          }))
        return false;
      previous = step;
    }
    return true;
  }

  void addPaths(NodeId step, std::vector<StepPath> &paths) const {
    if (graph[step].env == Env::Python) {
      for (PathUse &use : findQuotedPaths(textValue(*graph[step].item)))
        paths.push_back({std::move(use), step});
    } else if (const StepFacts *facts = factsOf(context, step)) {
      for (const PathUse &use : facts->paths)
        paths.push_back({use, step});
    }
  }

  bool spend() {
    if (budget > 0)
      --budget;
    return budget > 0;
  }

  /// `changes` are those of `path`, which is the use's own or a folder above it. A step is reported
  /// once, so its changes are dropped after that.
  void checkUse(const StepPath &use, StringRef path, Changes &changes) {
    if (reported[use.step.index])
      return;
    // A step that makes the folder itself does not need another to.
    std::optional<bool> makesItToo;
    auto isHarmless = [&](const StepPath &change) {
      if (change.kind != Use::MakesFolder)
        return change.kind != Use::Deletes && path.size() < use.path.size();
      if (!makesItToo)
        makesItToo = llvm::any_of(changes, [&](const StepPath *own) {
          return !spend() || (own->step == use.step && own->kind == Use::MakesFolder);
        });
      return *makesItToo;
    };
    for (auto next = changes.begin(); next != changes.end() && spend();) {
      const StepPath &change = **next;
      if (!reported[change.step.index] && change.step != use.step && !isHarmless(change) &&
          conflict(change, use) && mayOverlap(change.step, use.step)) {
        reported.set(change.step.index);
        races.emplace_back(&change, &use);
      }
      next = reported[change.step.index] ? changes.erase(next) : std::next(next);
    }
  }

  /// The yields that can lead to a step, by their node.
  using Causes = llvm::SmallDenseMap<uint32_t, SmallVector<Condition, 1>, 8>;

  Causes findCauses(NodeId step) {
    Causes causes;
    for (SmallVector<NodeId> waiting = {step}; !waiting.empty();)
      for (const Observe &observe : graph.observesOf(waiting.pop_back_val()))
        for (const Yield *yield : graph.producersOf(observe.event)) {
          if (!spend())
            return causes;
          SmallVector<Condition, 1> &conditions = causes[yield->node.index];
          if (conditions.empty())
            waiting.push_back(yield->node);
          if (!llvm::is_contained(conditions, yield->when))
            conditions.push_back(yield->when);
        }
    return causes;
  }

  /// Not if one leads to the other, or if they follow different outcomes of one step.
  bool mayOverlap(NodeId change, NodeId use) {
    if (graph[change].scope != graph[use].scope)
      return true;
    if (std::exchange(lastUse, use) != use)
      causesOfUse = findCauses(use);
    if (causesOfUse.count(change.index) > 0)
      return false;
    Causes causes = findCauses(change);
    return spend() && causes.count(use.index) == 0 && llvm::all_of(causes, [&](const auto &cause) {
             auto other = causesOfUse.find(cause.first);
             return other == causesOfUse.end() ||
                    llvm::any_of(cause.second, [&](const Condition &condition) {
                      return llvm::is_contained(other->second, condition);
                    });
           });
  }

  void report(const StepPath &change, const StepPath &use) const {
    bool shareBlock = graph[change.step].scope == graph[use.step].scope;
    context
        .report(Code::Race, change.step, sourceRange(*graph[change.step].item, change.range),
                graph.describe(change.step) + " " + verbFor(change.kind) + " " +
                    quote(change.path) + " while " + graph.describe(use.step) + " may be using it")
        .withNote(sourceRange(*graph[use.step].item, use.range), "neither step waits for the other")
        .withHelp(Twine(shareBlock ? "steps" : "blocks") +
                  " do not run in the order of the file: give the one that must come first a "
                  "`yield`, and let the other `observe` it");
  }

  const PassContext &context;
  const Graph &graph;
  /// When it is spent, nothing more is reported.
  size_t budget;
  llvm::BitVector reported;
  NodeId lastUse;
  Causes causesOfUse;
  /// Each is a change, and the use that it can spoil.
  std::vector<std::pair<const StepPath *, const StepPath *>> races;
};

} // namespace

void checkRaces(const PassContext &context) {
  const Graph &graph = context.graph;
  if (graph.allSteps().size() < 2)
    return;
  // The blocks that start together, for each group in which some step changes a file.
  std::map<SmallVector<EventId, 2>, SmallVector<NodeId, 2>> groups;
  NodeId previous;
  for (const StepFacts &facts : context.stepFacts())
    if (NodeId block = graph.blockOf(facts.step);
        llvm::any_of(facts.paths, [](const PathUse &use) { return use.changesPath(); }) &&
        std::exchange(previous, block) != block)
      groups[observedEvents(graph, block)];
  if (groups.empty())
    return;
  for (NodeId act : graph.outer().nodes)
    if (graph[act].steps)
      if (auto group = groups.find(observedEvents(graph, act)); group != groups.end())
        group->second.push_back(act);
  RaceSearch search(context);
  for (const auto &group : groups)
    search.check(group.second);
}

} // namespace dialc
