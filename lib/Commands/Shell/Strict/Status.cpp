#include "Commands/Shell/Strict/Status.h"

#include "Commands/Shell/Lint/Variables.h"

namespace dialc {
namespace {

bool isBracketed(const ShellNode &node) {
  return node.is(ShellKind::Group) || node.is(ShellKind::Subshell);
}

bool readsStatus(const ShellNode &root) {
  bool found = false;
  forEachNode(root, [&](const ShellNode &node) {
    found = found || (node.is(ShellKind::Parameter) && node.text == "?");
  });
  return found;
}

/// `found=1`.
bool setsFlag(const ShellNode &pipeline) {
  const ShellNode *command = onlyCommand(pipeline);
  return command && command->is(ShellKind::Simple) &&
         llvm::all_of(command->children(), [](const ShellNode &child) {
           return child.is(ShellKind::Assignment) && isLiteral(child);
         });
}

/// `$verbose && …`, where the variable is `true` or `false`. One whose output is used holds a
/// command.
bool isFlag(const ShellCalls &calls) {
  const ShellNode &pipeline = *calls.command.parent;
  if (!pipeline.is(ShellKind::Pipeline) || !onlyCommand(pipeline))
    return false;
  const ShellNode *owner = pipeline.parent->parent;
  const ShellNode *name = calls.begin()->name.word;
  return (!owner || !owner->is(ShellKind::Substitution) || continuesChain(pipeline)) &&
         calls.arguments().empty() && name->first && name->first == name->last &&
         name->first->is(ShellKind::Parameter) && shellNameSize(name->first->text) > 0;
}

/// The first pipeline after the chain's last `||`.
size_t afterLastOr(const Chain &chain) {
  size_t index = chain.size() - 1;
  while (index > 0 && chain[index - 1]->joint != Joint::Or)
    --index;
  return index;
}

} // namespace

Chain chainFrom(const ShellNode &pipeline) {
  Chain chain = {&pipeline};
  while (continuesChain(*chain.back()))
    chain.push_back(chain.back()->next);
  return chain;
}

StatusReader::StatusReader(const ShellScript &script, const StatusReader *outer)
    : script(script), outer(outer) {
  forEachNode(script.root(), [&](const ShellNode &node) {
    StringRef program = ShellCalls(script, node).program();
    if (node.is(ShellKind::Function)) {
      bool answers = isPredicate(node);
      functions[node.text] = answers;
    } else if (node.is(ShellKind::Case)) {
      noteTested(*node.first);
    } else if (node.is(ShellKind::Test) || node.is(ShellKind::Calculation) ||
               matchesPattern("[|test|exit|return", program)) {
      noteTested(node);
    } else if (node.is(ShellKind::Parameter) &&
               (node.expansion == Expansion::Default || node.expansion == Expansion::Assign)) {
      testedVariables.insert(node.text);
    } else if (program == "kill" || program == "pkill") {
      firstKill = std::min<size_t>(firstKill, node.range.begin);
    }
  });
}

void StatusReader::noteTested(const ShellNode &test) {
  forEachNode(test, [&](const ShellNode &node) {
    if (node.is(ShellKind::Parameter))
      testedVariables.insert(node.text);
    else if (node.is(ShellKind::Arithmetic))
      forEachArithmeticName(node,
                            [&](StringRef name, Range, bool) { testedVariables.insert(name); });
  });
}

std::optional<bool> StatusReader::findFunction(StringRef name) const {
  if (auto function = functions.find(name); function != functions.end())
    return function->second;
  return outer ? outer->findFunction(name) : std::nullopt;
}

bool StatusReader::isPredicate(const ShellNode &function) const {
  if (matchesPattern("is_*|has_*|have|can_*|should_*|needs_*|*exists", function.text))
    return true;
  const ShellNode &body = *function.last;
  const ShellNode *last = isBracketed(body) ? body.first->last : nullptr;
  if (!last || !last->first)
    return isTest(body);
  // A body that does its work and then checks it is no question.
  bool isShort = chainFrom(*body.first->first).back() == last;
  ShellCalls calls(script, *last->first);
  return (isShort && isTest(*last)) ||
         (calls.program() == "return" && calls.arguments().size() == 1 &&
          calls.arguments()[0].text == "1");
}

bool StatusReader::isTest(const ShellNode &node) const {
  if (node.is(ShellKind::Pipeline))
    return node.negated || (node.last && isTest(*node.last));
  if (isBracketed(node))
    return isTest(*node.first->last);
  if (!node.is(ShellKind::Simple))
    return node.is(ShellKind::Test) || node.is(ShellKind::Calculation);
  ShellCalls calls(script, node);
  if (calls.empty()) {
    // `path=$(command -v tool)`
    const ShellNode *part = node.last->is(ShellKind::Assignment) ? node.last->last : nullptr;
    return part && part->is(ShellKind::Substitution) && part->first->is(ShellKind::List) &&
           part->first->last && isTest(*part->first->last);
  }
  if (std::optional<bool> answers = findFunction(calls.program()))
    return *answers;
  return isFlag(calls) || calls.has(FormKind::Test) || isProbe(node);
}

bool StatusReader::discardsErrors(const ShellNode &command) const {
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

bool StatusReader::isProbe(const ShellNode &command) const {
  return discardsErrors(command) && ShellCalls(script, command).has(FormKind::Probe);
}

bool StatusReader::isSearch(const ShellNode &command) const {
  ShellCalls calls(script, command);
  return calls.has(FormKind::Test) && !calls.has(FormKind::Partial) &&
         !matchesPattern("[|test|read|ping|cmp", calls.program());
}

bool StatusReader::isQuery(const ShellNode &command) const {
  ShellCalls calls(script, command);
  // With a key alone, `git config` reads it.
  SmallVector<Argument, 4> operands = operandsOf({}, calls.arguments());
  return calls.has(FormKind::Query) ||
         (calls.program() == "git" && operands.size() == 2 && operands[0].text == "config");
}

bool StatusReader::hasIdleStatus(const ShellNode &command) const {
  bool assigns = false;
  auto note = [&](StringRef, Range, bool isSet) { assigns = assigns || isSet; };
  if (command.is(ShellKind::Calculation))
    forEachArithmeticName(*command.first, note);
  ShellCalls calls(script, command);
  bool isCaptured = command.enclosing(ShellKind::Substitution) != nullptr;
  return assigns || calls.program() == "let" || calls.program() == "shift" ||
         (calls.program() == "read" && matchesForm({.with = "-d"}, calls.arguments())) ||
         (isCaptured && calls.program() == "expr") ||
         (isCaptured && endsWith(calls.program(), "grep") &&
          matchesForm({.with = "-c --count"}, calls.arguments()));
}

bool StatusReader::callsFunction(const ShellNode &command) const {
  return findFunction(ShellCalls(script, command).program()).has_value();
}

bool StatusReader::testsLastStatus(const ShellNode &pipeline) const {
  const ShellNode *command = pipeline.first;
  if (!command)
    return false;
  if (command->is(ShellKind::If) || command->is(ShellKind::While))
    return testsLastStatus(*command->first->first);
  if (command->is(ShellKind::Case))
    return readsStatus(*command->first);
  if (command->is(ShellKind::Test) || command->is(ShellKind::Calculation) ||
      matchesPattern("[|test", ShellCalls(script, *command).program()))
    return readsStatus(*command);
  return llvm::any_of(command->children(), [&](const ShellNode &child) {
    return child.is(ShellKind::Assignment) && isTested(child.text) && readsStatus(child);
  });
}

StatusReader::Jump StatusReader::jumpOf(const ShellNode &pipeline) const {
  const ShellNode *command = onlyCommand(pipeline);
  if (!command)
    return Jump::None;
  if (command->is(ShellKind::Group))
    return jumpOf(*command->first->last);
  ShellCalls calls(script, *command);
  if (calls.program() == "break")
    return Jump::Success;
  if (calls.program() == "exit" || calls.program() == "return")
    return calls.arguments().empty() || calls.arguments()[0].text == "0" ? Jump::Success
                                                                         : Jump::Other;
  return calls.program() == "continue" ? Jump::Other : Jump::None;
}

SmallVector<bool, 4> StatusReader::findTested(const Chain &chain) const {
  bool decides =
      chain.size() > 1 && (jumpOf(*chain.back()) != Jump::None || setsFlag(*chain.back()));
  size_t firstUntested = afterLastOr(chain);
  SmallVector<bool, 4> tested;
  for (size_t index = 0; index + 1 < chain.size(); ++index)
    tested.push_back(index < firstUntested || decides || isTest(*chain[index]));
  tested.push_back(chain.back()->negated);
  return tested;
}

bool StatusReader::isOptional(const Chain &chain) const {
  size_t first = afterLastOr(chain);
  if (first + 1 == chain.size() || chain.back()->joint == Joint::Background ||
      isTest(*chain.back()))
    return false;
  // In `fetch && break`, the status says whether the last try worked.
  if (jumpOf(*chain.back()) == Jump::Success)
    return ShellCalls(script, *chain.back()->first).program() == "break" && isTest(*chain[first]);
  SmallVector<bool, 4> tested = findTested(chain);
  return llvm::is_contained(ArrayRef<bool>(tested).drop_front(first), true);
}

bool StatusReader::endsOptionally(const ShellNode &node) const {
  if (!node.is(ShellKind::List))
    return !node.is(ShellKind::Subshell) &&
           llvm::any_of(node.children(), [&](const ShellNode &child) {
             return child.is(ShellKind::List) && endsOptionally(child);
           });
  Chain chain;
  for (const ShellNode *next = node.first; next; next = chain.back()->next)
    chain = chainFrom(*next);
  const ShellNode *last = chain.empty() ? nullptr : onlyCommand(*chain.back());
  return !chain.empty() && (isOptional(chain) || (last && endsOptionally(*last)));
}

} // namespace dialc
