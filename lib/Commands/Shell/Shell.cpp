#include "Commands/Shell/Shell.h"

#include "Basic/Text.h"
#include "Commands/Shell/Bind/Values.h"
#include "Commands/Shell/Lint/Destructive.h"
#include "Commands/Shell/Lint/Mistakes.h"
#include "Commands/Shell/Lint/Paths.h"
#include "Commands/Shell/Lint/Variables.h"

namespace dialc {
namespace {

constexpr size_t maxScratchVariables = 16;

/// Whether the step can go on while the command runs, or may never run it.
bool mayRunAside(const ShellNode &command) {
  for (const ShellNode *node = command.parent; node; node = node->parent) {
    if (node->is(ShellKind::Function) || node->is(ShellKind::Coprocess) ||
        (node->is(ShellKind::Substitution) && endsWith(node->text, "<(")))
      return true;
    const ShellNode *last = node;
    // A chain this long is no server's.
    for (size_t count = 0; last->next && count < 16 && continuesChain(*last); ++count)
      last = last->next;
    if (last->joint == Joint::Background)
      return true;
  }
  return false;
}

std::optional<Finding> findInteractive(const ShellCalls &calls) {
  for (const ShellCall &call : calls) {
    const Form *form = call.find(FormKind::Interactive);
    form = form ? form : call.find(FormKind::Endless);
    if (!form || call.hasTimeLimit || mayRunAside(calls.command))
      continue;
    auto isWayOut = [](const Argument &word) {
      return word.text == "--help" || word.text == "--version" || word.text.contains("EDITOR=") ||
             word.text.contains(".editor=");
    };
    StringRef written = calls.script.written(calls.command);
    bool isDetached =
        call.isRemote && llvm::any_of(calls.arguments(), [](const Argument &word) {
          return startsWith(word.text, "-d") || word.text == "--detach" || word.text == "-f";
        });
    if (llvm::any_of(calls.arguments(), isWayOut) || written.contains("EDITOR=") || isDetached ||
        (calls.command.next &&
         ShellCalls(calls.script, *calls.command.next).has(FormKind::Partial)))
      continue;
    std::string name = quote(excerpt(written, 60));
    if (form->kind == FormKind::Interactive)
      return Finding{
          calls.command.range, name + " waits for a person, and a step has no terminal",
          "use a form that asks nothing: a flag such as -m, `cat`, `sed -i`, or a heredoc"};
    return Finding{
        calls.command.range, name + " runs until it is stopped, so the step does not end",
        "start it in the background, as `nohup COMMAND > app.log 2>&1 &`, or under `timeout`"};
  }
  return std::nullopt;
}

/// `NAME=$(mktemp …)`.
bool assignsScratchPath(const ShellScript &script, const ShellNode &assignment) {
  const ShellNode *part = assignment.first;
  return part && part == assignment.last && part->is(ShellKind::Substitution) &&
         startsWith(script.written(*part->first), "mktemp");
}

} // namespace

CommandFacts lintShell(const ShellScript &script) {
  CommandFacts facts;
  if (script.fault) {
    facts.faults.push_back(explainFault(script));
    return facts;
  }
  PathFinder paths(facts.paths);
  SmallVector<StringRef, 2> scratchVariables;
  forEachNode(script.root(), [&](const ShellNode &node) {
    if (node.is(ShellKind::Text) || node.is(ShellKind::Word))
      return;
    if (std::optional<Finding> mistake = findMistake(script, node);
        mistake && facts.faults.size() < maxFindings && !repeatsCause(facts.faults, *mistake))
      facts.faults.push_back(*mistake);
    noteVariables(script, node, facts);
    if (node.is(ShellKind::Redirect))
      paths.addRedirect(script, node);
    if (node.is(ShellKind::Assignment) && assignsScratchPath(script, node) &&
        scratchVariables.size() < maxScratchVariables)
      scratchVariables.push_back(node.text);
    if (node.is(ShellKind::Redirect) && !facts.destructive && overwritesDevice(script, node))
      facts.destructive = node.parent->range;
    if (!node.is(ShellKind::Simple))
      return;
    ShellCalls calls(script, node);
    noteVariables(calls, facts);
    paths.addCommand(calls);
    if (!facts.destructive && isDestructive(calls, scratchVariables))
      facts.destructive = node.range;
    if (!facts.interactive)
      facts.interactive = findInteractive(calls);
  });
  return facts;
}

CommandFacts inspectShell(StringRef text, ArrayRef<Slot> slots) {
  ShellScript script(text, slots);
  CommandFacts facts = lintShell(script);
  if (!script.fault && ScriptValues::mayHaveValues(script))
    ScriptValues(script).addFindings(facts);
  return facts;
}

} // namespace dialc
