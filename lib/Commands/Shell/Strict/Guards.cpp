#include "Commands/Shell/Strict/Guards.h"

#include "Basic/Text.h"
#include "Commands/Shell/Lint/Destructive.h"
#include "Commands/Shell/Strict/StatusGuards.h"
#include "Commands/Slots.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr StringRef guardFunctions =
#include "schema/guards.sh.inc"
    ;

/// The definitions, on one line and with no comments.
std::string prologue() {
  std::string line;
  for (StringRef each : llvm::split(guardFunctions, '\n'))
    if (each = each.trim(); !each.empty() && !startsWith(each, "#"))
      line += (each + (matchesPattern("*{|* do|* then|* in|*;;", each) ? " " : "; ")).str();
  return line;
}

bool isInApproximate(const ShellNode &node) {
  for (const ShellNode *outer = node.parent; outer; outer = outer->parent)
    if (outer->approximate)
      return true;
  return false;
}

/// The last chain, if it ends with `cd`; `pwd`, and a handler after `||`, may follow that.
Range findFinalDirectoryChange(const ShellScript &script) {
  bool changed = false;
  Chain chain;
  for (const ShellNode *next = script.root().first; next; next = chain.back()->next) {
    chain = chainFrom(*next);
    Joint before = Joint::Sequence;
    for (const ShellNode *pipeline : chain) {
      StringRef program =
          onlyCommand(*pipeline) ? ShellCalls(script, *pipeline->first).program() : "";
      changed = program == "cd" || (changed && (program == "pwd" || before == Joint::Or));
      before = pipeline->joint;
    }
    changed = changed && before != Joint::Background;
  }
  return changed ? rangeOf(chain) : Range();
}

/// Empty if the subscript is a whole array's, or could do something when it is evaluated again.
std::string nameWithSubscript(const ShellScript &script, const ShellNode &parameter) {
  StringRef rest(parameter.text.end(), script.written(parameter).end() - parameter.text.end());
  if (!rest.consume_front("["))
    return parameter.text.str();
  StringRef index =
      rest.take_while([](char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; });
  return rest.substr(index.size(), 1) == "]" ? (parameter.text + "[" + index + "]").str() : "";
}

bool mustHaveValue(const ShellScript &script, const ShellNode &part) {
  if (!part.is(ShellKind::Parameter) ||
      (part.expansion != Expansion::Value && part.expansion != Expansion::Edit))
    return false;
  // `"$@"` and `"${files[@]}"` may well be no words at all.
  return !part.text.empty() && (llvm::isAlnum(part.text.front()) || part.text.front() == '_') &&
         !nameWithSubscript(script, part).empty();
}

/// Stops the script before a destructive command whose argument has an unset or empty variable.
void requireVariables(const ShellScript &script, const ShellNode &command, TextEdits &edits) {
  ShellCalls calls(script, command);
  std::string checks;
  for (const ShellNode &word : command.children())
    for (const ShellNode &part : word.children())
      if (word.is(ShellKind::Word) && mustHaveValue(script, part))
        checks += "${" + nameWithSubscript(script, part) +
                  ":?is unset or empty, in a destructive command}";
  if (!checks.empty() && isDestructive(calls))
    edits.insert(command.range.begin, "__dial_checked=" + checks + " ");
}

/// A script looks for its files beside itself, as in `cd "$(dirname "$0")"`, but its own file is in
/// a temporary folder. Gives what makes it seem to be in the working folder, if it asks.
StringRef moveToWorkingFolder(const ShellScript &script, TextEdits &edits) {
  bool asks = false;
  forEachNode(script.root(), [&](const ShellNode &node) {
    if (!node.is(ShellKind::Parameter) || (node.text != "0" && node.text != "BASH_SOURCE"))
      return;
    asks = true;
    if (node.text != "0" && !isInApproximate(node))
      edits.replace(rangeIn(script.text, node.text), "__dial_source");
  });
  return asks ? "BASH_ARGV0=$PWD/step; __dial_source=$0; " : "";
}

} // namespace

GuardedScript addGuards(const ShellScript &script) {
  assert(!script.fault && script.slots.empty() && "only a bound script that parses is guarded");
  TextEdits edits;
  StatusGuards guards(script, edits);
  Range directoryChange = findFinalDirectoryChange(script);
  bool handsOn = directoryChange.size() > 0;
  if (handsOn)
    edits.insert(directoryChange.begin, " { ");
  guards.guardScript();
  if (handsOn)
    edits.insert(directoryChange.end, R"(; __dial_directory "$?"; })");
  guards.guardFunctions();
  // These edits come last, so that they stand inside any braces.
  forEachNode(script.root(), [&](const ShellNode &node) {
    if (node.is(ShellKind::Simple) && !isInApproximate(node))
      requireVariables(script, node, edits);
    else if (node.negated && node.first && script.text[node.first->range.begin - 1] == '!')
      edits.insert(node.first->range.begin, " ");
  });
  std::string start = moveToWorkingFolder(script, edits).str();
  std::string text = edits.applyTo(script.text);
  return {start + (StringRef(text).contains("__dial_") ? prologue() : "") + text, handsOn};
}

} // namespace dialc
