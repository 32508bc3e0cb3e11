// lost-variable and unknown-value, for a name that a Python step takes from elsewhere in the turn.
#include "Analysis/Checks/ValueFaults.h"
#include "Analysis/Facts/ValueUses.h"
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

  void read(const StepFacts &facts) {
    StringRef text = textValue(*graph[facts.step].item, buffer);
    for (Range name : facts.definedNames)
      definitions.try_emplace(text.slice(name.begin, name.end), NameInStep{facts.step, name});
    for (Range name : facts.undefinedNames)
      undefined.emplace_back(text.slice(name.begin, name.end), NameInStep{facts.step, name});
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
  if (llvm::none_of(context.stepFacts(),
                    [](const StepFacts &facts) { return !facts.undefinedNames.empty(); }))
    return;
  NameCheck names(context);
  for (const StepFacts &facts : context.stepFacts())
    if (graph[facts.step].env == Env::Python && !graph[facts.step].item->boundsGuessed)
      names.read(facts);
  names.report();
}

} // namespace dialc
