#include "Commands/Shell/Strict/Probes.h"

#include "Commands/Shell/Lint/Variables.h"

namespace dialc {

Probes::Probes(const ShellScript &script) : script(script) {
  forEachNode(script.root(), [&](const ShellNode &node) {
    if (!node.is(ShellKind::Function))
      return;
    Probe body = of(*node.last);
    functions[node.text] = body;
  });
}

Probe Probes::of(const ShellNode &node) const {
  switch (node.kind) {
  case ShellKind::List: {
    // A list that does some work and then checks it is no probe.
    Probe probe = Probe::None;
    for (const ShellNode &pipeline : node.children())
      if (probe = of(pipeline); probe == Probe::None)
        break;
    return probe;
  }
  case ShellKind::Pipeline:
    if (node.negated)
      return Probe::Test;
    return node.last ? of(*node.last) : Probe::None;
  case ShellKind::Group:
  case ShellKind::Subshell:
    return of(*node.first);
  case ShellKind::Test:
  case ShellKind::Calculation:
    return Probe::Test;
  case ShellKind::Simple:
    return ofSimple(node);
  default:
    return Probe::None;
  }
}

Probe Probes::ofSimple(const ShellNode &command) const {
  ShellCalls calls(script, command);
  if (calls.empty()) {
    // An assignment such as `path=$(command -v tool)` has the status of its substitution.
    const ShellNode *part = command.last->is(ShellKind::Assignment) ? command.last->last : nullptr;
    bool asks = part && part->is(ShellKind::Substitution) &&
                (isSilenced(*part) || of(*part->first) != Probe::None);
    return asks ? Probe::Test : Probe::None;
  }
  if (auto function = functions.find(calls.program()); function != functions.end())
    return function->second;
  if (calls.has(FormKind::Test))
    return Probe::Test;
  bool searches = calls.has(FormKind::Search);
  if ((searches || calls.has(FormKind::Listing)) && discardsErrors(command))
    return Probe::SilentSearch;
  return searches ? Probe::Search : Probe::None;
}

bool Probes::discardsErrors(const ShellNode &command) const {
  bool discardsOutput = false;
  bool discards = false;
  for (const ShellNode &child : command.children()) {
    if (!child.is(ShellKind::Redirect))
      continue;
    StringRef target = script.unquoted(*child.first);
    bool isErrors = startsWith(script.written(child), "2>");
    if (isErrors || startsWith(child.text, "&>"))
      discards = target == "/dev/null" || target == "-" || (target == "1" && discardsOutput);
    if (!isErrors && child.text.contains('>'))
      discardsOutput = target == "/dev/null";
  }
  return discards;
}

bool Probes::isSilenced(const ShellNode &substitution) const {
  return anyNode(substitution, [&](const ShellNode &node) { return discardsErrors(node); });
}

bool isCalculation(const ShellScript &script, const ShellNode &command) {
  if (!command.is(ShellKind::Calculation))
    return matchesPattern("let|expr", ShellCalls(script, command).program());
  bool assigns = false;
  forEachArithmeticName(*command.first,
                        [&](StringRef, Range, bool isSet) { assigns = assigns || isSet; });
  return assigns || llvm::none_of(command.first->children(), [](const ShellNode &part) {
           return part.is(ShellKind::Text) &&
                  (part.text.find_first_of("<>!") != npos || part.text.contains("=="));
         });
}

} // namespace dialc
