// lost-variable and unknown-value, for a name that a Python step takes from elsewhere in the turn.
#include "Analysis/Facts/Readiness.h"
#include "Analysis/Facts/ValueUses.h"
#include "Commands/Python/Names.h"
#include "Commands/Slots.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

struct NameInStep {
  NodeId step;
  Range range;
};

class NameCheck {
public:
  explicit NameCheck(const PassContext &context) : context(context), graph(context.graph) {}

  void read(NodeId step) {
    StringRef text = textValue(*graph[step].item, buffer);
    PythonNames names = findPythonNames(text, lexPython(text, slotsOf(context, step, text)));
    for (StringRef name : names.defined)
      definitions.try_emplace(name, NameInStep{step, rangeIn(text, name)});
    for (StringRef name : names.undefined)
      undefined.emplace_back(name.str(), NameInStep{step, rangeIn(text, name)});
  }

  void report() {
    // Each report takes a pass over the text of a step or two.
    size_t reportsLeft = 100;
    NodeId lastLoser;
    for (const auto &[name, use] : undefined) {
      auto definition = definitions.find(name);
      ValueReference value = context.values.resolve(use.step, name);
      if (definition != definitions.end() ? std::exchange(lastLoser, use.step) == use.step
                                          : value.kind == ValueReference::Kind::Unknown)
        continue;
      if (definition != definitions.end())
        reportLost(name, use, definition->second);
      else
        reportValue(name, use, value);
      if (--reportsLeft == 0)
        return;
    }
  }

private:
  Range placeOf(const NameInStep &name) const {
    return sourceRange(*graph[name.step].item, name.range);
  }

  void reportLost(StringRef name, const NameInStep &use, const NameInStep &definition) const {
    context
        .report(Code::LostVariable, use.step, placeOf(use),
                quote(name) + " is defined in another step, and each step has a Python of its own")
        .withNote(placeOf(definition), graph.describe(definition.step) + " defines it")
        .withHelp("join the steps; or repeat each import and definition that this step needs, and "
                  "pass data in a file or as {{ID.output}}");
  }

  void reportValue(StringRef name, const NameInStep &use, const ValueReference &value) const {
    Range place = placeOf(use);
    reportMisspelt(context, use.step, place, "no Python variable is called " + quote(name), name);
    checkValueIsReady(context, use.step, value, [&] { return place; });
  }

  const PassContext &context;
  const Graph &graph;
  std::string buffer;
  llvm::StringMap<NameInStep> definitions;
  std::vector<std::pair<std::string, NameInStep>> undefined;
};

} // namespace

void checkUndefinedPythonNames(const PassContext &context) {
  const Graph &graph = context.graph;
  if (llvm::none_of(context.stepFacts,
                    [](const StepFacts &facts) { return facts.readsUndefinedNames; }))
    return;
  NameCheck names(context);
  for (NodeId step : graph.allSteps())
    if (graph[step].env == Env::Python && !graph[step].item->boundsGuessed)
      names.read(step);
  names.report();
}

} // namespace dialc
