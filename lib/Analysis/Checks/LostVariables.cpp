// lost-variable
#include "Analysis/Pass.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace dialc {
namespace {

/// Each step has these from the environment or from bash, whatever another step does to them.
bool isAlwaysSet(StringRef name) {
  static constexpr StringRef names[] = {"PATH", "HOME",   "USER",   "PWD",     "OLDPWD",
                                        "IFS",  "LANG",   "SHELL",  "TERM",    "TMPDIR",
                                        "UID",  "RANDOM", "OPTARG", "SECONDS", "HOSTNAME",
                                        "_",    "REPLY",  "OPTIND", "LOGNAME"};
  return llvm::is_contained(names, name);
}

bool sets(const VariableUse &use) {
  return use.kind == VariableUse::Kind::Set || use.kind == VariableUse::Kind::FinalExport;
}

llvm::StringSet<> namesSetIn(const StepFacts &facts) {
  llvm::StringSet<> names;
  for (const VariableUse &use : facts.variables)
    if (sets(use))
      names.insert(use.name);
  return names;
}

class LostVariables {
public:
  explicit LostVariables(const PassContext &context) : context(context), graph(context.graph) {}

  void check() {
    if (context.stepFacts().size() > 1) {
      llvm::for_each(context.stepFacts(), [&](const StepFacts &facts) { noteSetters(facts); });
      llvm::for_each(context.stepFacts(), [&](const StepFacts &facts) { checkReads(facts); });
    }
    llvm::for_each(context.stepFacts(), [&](const StepFacts &facts) { checkEnd(facts); });
  }

private:
  struct Setter {
    NodeId step;
    Range range;
    bool isReported = false;
  };

  Range placeOf(NodeId step, Range range) const { return sourceRange(*graph[step].item, range); }

  void noteSetters(const StepFacts &facts) {
    // In `PORT=${PORT:-80}` the step itself expects that the environment may have it.
    llvm::StringSet<> defaulted;
    for (const VariableUse &use : facts.variables)
      if (use.kind == VariableUse::Kind::ReadWithDefault)
        defaulted.insert(use.name);
    for (const VariableUse &use : facts.variables)
      if (sets(use) && !defaulted.contains(use.name) && !isAlwaysSet(use.name))
        setters.try_emplace(use.name, Setter{facts.step, use.range});
  }

  void checkReads(const StepFacts &facts) {
    auto isForeign = [&](const VariableUse &use) {
      auto setter = setters.find(use.name);
      return setter != setters.end() && setter->second.step != facts.step;
    };
    if (facts.setsUnknownVariables || llvm::none_of(facts.variables, isForeign))
      return;
    llvm::StringSet<> own = namesSetIn(facts);

    for (const VariableUse &use : facts.variables) {
      if (!isForeign(use) || !own.insert(use.name).second || reportCount == maxReports)
        continue;
      Setter &setter = setters.find(use.name)->second;
      if (setter.isReported || context.precedence.precedes(facts.step, setter.step))
        continue;
      setter.isReported = true;
      ++reportCount;
      StringRef id = graph[setter.step].id();
      context
          .report(Code::LostVariable, facts.step, placeOf(facts.step, use.range),
                  quote("$" + use.name) +
                      " is set in another step, and each step has a shell of its own")
          .withNote(placeOf(setter.step, setter.range), graph.describe(setter.step) + " sets it")
          .withHelp("set it in this step too, or join the steps; or let that step print the value, "
                    "and write {{" +
                    (id.empty() ? "ID" : id) + ".output}} here");
    }
  }

  bool isProcess(NodeId step) const {
    return graph[step].env == Env::Shell || graph[step].env == Env::Python;
  }

  /// The shell or Python step that stands next in the block, if it was likely meant to run next:
  /// this one yields nothing, and that one observes nothing.
  NodeId findUnorderedNext(NodeId step) const {
    NodeId next(step.index + 1);
    return next.index < graph[graph[step].scope].nodes.limit && graph.yieldsOf(step).empty() &&
                   graph.observesOf(next).empty() && isProcess(next)
               ? next
               : NodeId();
  }

  /// A shell or Python step that follows this one, and has no such setting itself.
  NodeId findFollower(NodeId step, function_ref<bool(const StepFacts &)> hasOwn) const {
    auto lacksIt = [&](NodeId follower) {
      const StepFacts *facts = factsOf(context, follower);
      return follower != step && isProcess(follower) && !(facts && hasOwn(*facts));
    };
    constexpr size_t maxObservers = 16;
    for (const Yield &yield : graph.yieldsOf(step))
      for (NodeId follower : graph.observersOf(yield.event).take_front(maxObservers))
        if (yield.when.side == Side::Positive && lacksIt(follower))
          return follower;
    NodeId next = findUnorderedNext(step);
    return next && lacksIt(next) ? next : NodeId();
  }

  void checkDirectory(NodeId step) const {
    if (NodeId next = findUnorderedNext(step))
      context
          .report(Code::LostVariable, step, graph.place(step),
                  "no step starts in the folder that this one changes to")
          .withNote(graph.place(next), graph.describe(next) + " starts at once, in the old folder")
          .withHelp("steps do not run in the order of the file: join them, or give this one a "
                    "`yield`, and let the next `observe` it");
  }

  void checkEnd(const StepFacts &facts) {
    auto report = [&](Range range, NodeId follower, const Twine &message) {
      context.report(Code::LostVariable, facts.step, placeOf(facts.step, range), message)
          .withNote(graph.place(follower),
                    graph.describe(follower) + " starts a process of its own")
          .withHelp("move this to the start of each step that needs it, or join the steps");
    };
    if (facts.onlyChangesDirectory)
      checkDirectory(facts.step);
    auto sourcesToo = [](const StepFacts &other) { return other.setsUnknownVariables; };
    if (NodeId follower = facts.finalSource ? findFollower(facts.step, sourcesToo) : NodeId())
      report(*facts.finalSource, follower, "what this sets is lost when the step ends");

    auto exported = llvm::find_if(facts.variables, [](const VariableUse &use) {
      return use.kind == VariableUse::Kind::FinalExport;
    });
    if (exported == facts.variables.end() ||
        llvm::any_of(facts.variables, [&](const VariableUse &use) {
          auto setter = setters.find(use.name);
          return setter != setters.end() && setter->second.isReported;
        }))
      return;
    if (NodeId follower = findFollower(facts.step, [&](const StepFacts &other) {
          constexpr size_t maxUses = 256;
          return llvm::any_of(
              ArrayRef<VariableUse>(other.variables).take_front(maxUses),
              [&](const VariableUse &use) { return sets(use) && use.name == exported->name; });
        }))
      report(exported->range, follower, quote(exported->name) + " is lost when the step ends");
  }

  const PassContext &context;
  const Graph &graph;
  /// Each report takes a pass over the text of two steps.
  static constexpr size_t maxReports = 100;
  size_t reportCount = 0;
  /// The first step that sets each variable.
  llvm::StringMap<Setter> setters;
};

} // namespace

void checkLostVariables(const PassContext &context) { LostVariables(context).check(); }

} // namespace dialc
