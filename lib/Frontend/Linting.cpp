#include "Frontend/Linting.h"

#include "Basic/Text.h"
#include "Commands/Command.h"
#include "IR/Values.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// A reference becomes a word of its own length, so that no position moves: `{{a.b}}` is `__a_b__`.
std::string withWords(std::string text, ArrayRef<Range> references) {
  for (Range reference : references)
    for (size_t at = reference.begin; at < reference.end; ++at)
      text[at] = llvm::isAlnum(text[at]) ? text[at] : '_';
  return text;
}

/// Whether the finding is about one of those words, and not about the step.
bool isAboutWord(const LintFinding &finding, StringRef text, ArrayRef<Range> references) {
  size_t lineBegin = text.rfind('\n', finding.range.begin) + 1;
  const Range *next =
      llvm::partition_point(references, [&](Range each) { return each.end <= lineBegin; });
  return finding.assumesConstant && next != references.end() &&
         next->begin < text.find('\n', finding.range.end);
}

} // namespace

void Linting::visit(const Graph &graph, Diagnostics &diagnostics) {
  // A linter would only repeat an error that dialc has found in a step.
  std::vector<size_t> errors;
  for (const Diagnostic &diagnostic : diagnostics)
    if (diagnostic.severity == Severity::Error)
      errors.push_back(diagnostic.range.begin);
  llvm::sort(errors);
  ValueNames values(graph);
  for (NodeId step : graph.allSteps()) {
    const Item &item = *graph[step].item;
    auto ofEnv = scripts.find(graph[step].env);
    auto error = llvm::lower_bound(errors, item.range.begin);
    if (ofEnv == scripts.end() || item.boundsGuessed ||
        (error != errors.end() && *error < item.range.end))
      continue;
    std::string text = textValue(item);
    std::vector<Range> references;
    for (const ValueReference &reference : values.referencesIn(step, item, text))
      if (!reference.mayBeText)
        references.push_back(reference.range);
    std::lock_guard lock(mutex);
    size_t count = 0;
    for (const LintFinding &finding : ofEnv->second[withWords(text, references)])
      if (!isAboutWord(finding, text, references) && ++count <= maxFindings)
        diagnostics.report(Code::Lint, sourceRange(item, finding.range), finding.message)
            .withHelp(finding.help)
            .withNode(graph.fullId(step));
  }
}

} // namespace dialc
