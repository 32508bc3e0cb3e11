#include "Commands/Shell/Strict/Chains.h"

namespace dialc {
namespace {

Jump jumpOfCommand(const ShellCalls &calls) {
  if (calls.program() == "break")
    return Jump::Success;
  if (calls.program() == "exit" || calls.program() == "return")
    return calls.arguments().empty() || calls.arguments()[0].text == "0" ? Jump::Success
                                                                         : Jump::Failure;
  return calls.program() == "continue" ? Jump::Continue : Jump::None;
}

} // namespace

std::vector<Chain> chainsOf(const ShellNode &list) {
  std::vector<Chain> chains;
  for (const ShellNode &pipeline : list.children()) {
    if (chains.empty() || !continuesChain(*chains.back().back()))
      chains.emplace_back();
    chains.back().push_back(&pipeline);
  }
  return chains;
}

Jump jumpOf(const ShellScript &script, const ShellNode &pipeline) {
  const ShellNode *command = onlyCommand(pipeline);
  if (!command)
    return Jump::None;
  return command->is(ShellKind::Group) ? jumpOf(script, *command->first->last)
                                       : jumpOfCommand(ShellCalls(script, *command));
}

bool testsLastStatus(const ShellScript &script, const ShellNode &pipeline) {
  const ShellNode *command = pipeline.first;
  if (!command)
    return false;
  if (command->is(ShellKind::If) || command->is(ShellKind::While))
    return testsLastStatus(script, *command->first->first);
  if (command->is(ShellKind::Case))
    return readsVariable(*command->first, "?");
  if (command->is(ShellKind::Test) || command->is(ShellKind::Calculation) ||
      matchesPattern("[|test", ShellCalls(script, *command).program()))
    return readsVariable(*command, "?");
  return llvm::any_of(command->children(), [](const ShellNode &child) {
    return child.is(ShellKind::Assignment) && readsVariable(child, "?");
  });
}

const ShellNode *findRetryExit(const ShellScript &script, const Probes &probes,
                               const ShellNode &loop) {
  size_t waysOut = 0;
  bool sleeps = false;
  forEachNode(loop, [&](const ShellNode &node) {
    ShellCalls calls(script, node);
    waysOut += jumpOfCommand(calls) >= Jump::Success ? 1 : 0;
    sleeps = sleeps || calls.program() == "sleep";
  });
  if (waysOut != 1)
    return nullptr;
  const ShellNode &body =
      loop.is(ShellKind::While) ? *loop.first->next : *loop.firstChild(ShellKind::List);
  for (const Chain &chain : chainsOf(body)) {
    // Amid other work, `[ $n = 10 ] && break` is a limit, and no try.
    bool tries = sleeps || probes.of(*chain.front()) == Probe::None || chain.back() == body.last;
    for (size_t index = 1; index < chain.size() && chain[index - 1]->joint == Joint::And; ++index)
      if (tries && jumpOf(script, *chain[index]) == Jump::Success)
        return chain[index];
    const ShellNode *command = onlyCommand(*chain.front());
    if (sleeps && command && command->is(ShellKind::If) && !command->first->last->negated &&
        jumpOf(script, *command->first->next->last) == Jump::Success)
      return command->first->next->last;
  }
  return nullptr;
}

bool endsWithDirectoryChange(const ShellScript &script, ArrayRef<Chain> chains) {
  bool changed = false;
  for (const Chain &chain : chains) {
    Joint before = Joint::Sequence;
    for (const ShellNode *pipeline : chain) {
      StringRef program =
          onlyCommand(*pipeline) ? ShellCalls(script, *pipeline->first).program() : "";
      changed = program == "cd" || (changed && (program == "pwd" || before == Joint::Or));
      before = pipeline->joint;
    }
    changed = changed && before != Joint::Background;
  }
  return changed;
}

} // namespace dialc
