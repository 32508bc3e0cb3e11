// unknown-value and value-not-ready, for the values that a step reads as `$DIAL_KEY` or `:key`.

#include "Analysis/Checks/ValueFaults.h"
#include "Analysis/Facts/ValueUses.h"
#include "IR/ContextKeys.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

class VariableCheck {
public:
  explicit VariableCheck(const PassContext &context) : context(context), graph(context.graph) {}

  void check(const StepFacts &facts) {
    llvm::StringSet<> seen;
    checkedNames.clear();
    for (const VariableUse &use : facts.requiredVariables()) {
      if (seen.size() == maxFindings || !seen.insert(use.name).second)
        continue;
      if (startsWith(use.name, "DIAL_"))
        checkKey(facts.step, use, use.name);
      else if (!facts.setsUnknownVariables)
        checkPlainName(facts.step, use);
    }
    for (const VariableUse &use : facts.parameters)
      if (seen.size() < maxFindings && seen.insert(use.name).second)
        checkKey(facts.step, use, variableFor(use.name));
  }

private:
  void index() {
    if (std::exchange(indexed, true))
      return;
    for (const std::string &key : context.options.suppliedKeys)
      supplied.insert(variableFor(key));
    for (const Node &node : graph.nodes)
      if (!node.contextKey().empty())
        addName(node.contextKey(), keys);
    for (const Node &node : graph.nodes)
      if (node.kind == Tag::Ask && !node.id().empty())
        addName(node.id(), askIds);
    for (const StepFacts &facts : context.stepFacts())
      for (const VariableUse &use : facts.variables)
        if (use.kind != VariableUse::Kind::Read && use.kind != VariableUse::Kind::ReadWithDefault)
          setBySteps.insert(use.name);
  }

  void addName(StringRef name, llvm::StringMap<StringRef> &byVariable) {
    if (byVariable.try_emplace(variableFor(name), name).second)
      names.push_back(name);
  }

  Range placeOf(NodeId step, const VariableUse &use) const {
    return sourceRange(*graph[step].item, use.range);
  }

  std::string spell(NodeId step, const VariableUse &use) const {
    return (graph[step].env == Env::Sql ? ":" : "$") + use.name;
  }

  void checkReady(NodeId step, const VariableUse &use, StringRef name) {
    if (checkedNames.insert(name).second)
      checkValueIsReady(context, step, context.values.resolve(step, name),
                        [&] { return placeOf(step, use); });
  }

  void checkKey(NodeId step, const VariableUse &use, StringRef variable) {
    index();
    // One that another step sets is a lost variable.
    if (supplied.contains(variable) || setBySteps.contains(variable))
      return;
    if (StringRef key = keys.lookup(variable); !key.empty())
      return checkReady(step, use, key);
    std::string typo = variable.split('_').second.lower();
    StringRef near = askIds.lookup(variable);
    if (near = near.empty() ? context.speller.nearest(typo, names) : near; isSlipOf(typo, near))
      return reportMeant(step, use, near);
    reportUnset(context, step, placeOf(step, use), spell(step, use), typo);
  }

  /// `$branch` is empty, although an ask goes by `branch`.
  void checkPlainName(NodeId step, const VariableUse &use) {
    // Names in capitals are the environment's own.
    if (StringRef(use.name).upper() == use.name ||
        context.values.resolve(step, use.name).kind == ValueReference::Kind::Unknown)
      return;
    index();
    // `${branch.value}` is a misspelt reference, and reported as one.
    bool hasMember = startsWith(StringRef(textValue(*graph[step].item)).substr(use.range.begin),
                                "${" + use.name + ".");
    if (!setBySteps.contains(use.name) && !hasMember)
      reportMeant(step, use, use.name);
  }

  void reportMeant(NodeId step, const VariableUse &use, StringRef name) {
    reportMisspelt(context, step, placeOf(step, use), "nothing sets " + quote(spell(step, use)),
                   name);
    checkReady(step, use, name);
  }

  const PassContext &context;
  const Graph &graph;
  bool indexed = false;
  /// By the name that its variable has, or would have.
  llvm::StringMap<StringRef> keys, askIds;
  std::vector<StringRef> names;
  llvm::StringSet<> supplied, setBySteps;
  /// The values whose readiness was checked for this step.
  llvm::StringSet<> checkedNames;
};

} // namespace

void checkValueVariables(const PassContext &context) {
  VariableCheck variables(context);
  for (const StepFacts &facts : context.stepFacts())
    if (!facts.variables.empty() || !facts.parameters.empty())
      variables.check(facts);
}

} // namespace dialc
