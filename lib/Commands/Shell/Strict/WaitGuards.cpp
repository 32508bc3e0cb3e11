// The guards of a script that waits: for its background jobs, or in a loop of tries.
#include "Commands/Shell/Strict/StatusGuards.h"

namespace dialc {
namespace {

/// Whether the pipeline only sleeps, prints or sets variables.
bool isIdle(const ShellScript &script, const ShellNode &pipeline) {
  const ShellNode *command = onlyCommand(pipeline);
  if (!command || !command->is(ShellKind::Simple))
    return false;
  ShellCalls calls(script, *command);
  return calls.empty() || matchesPattern("sleep|echo|printf", calls.program());
}

/// A comparison or a search may as well watch for trouble, or for the last page.
bool succeedsOnGoodNews(const ShellScript &script, const ShellNode &pipeline) {
  const ShellNode *last = pipeline.last;
  return last && !pipeline.negated && last->is(ShellKind::Simple) &&
         !matchesPattern("[|test|let|expr|read|*grep|rg|ag|jq|yq|cmp|diff",
                         ShellCalls(script, *last).program());
}

} // namespace

/// A script that waits for one job tests the statuses itself.
bool StatusGuards::waitsForAllJobs() const {
  bool waitsForAll = false;
  bool waitsForOne = false;
  forEachNode(script.root(), [&](const ShellNode &node) {
    if (ShellCalls calls(script, node); calls.program() == "wait")
      (calls.arguments().empty() ? waitsForAll : waitsForOne) = true;
  });
  return waitsForAll && !waitsForOne;
}

/// bash forgets a job that has ended, and its `wait` gives 0 whatever the jobs did.
void StatusGuards::recordJob(const Chain &chain) {
  if (!recordsJobs)
    recordsJobs = waitsForAllJobs();
  if (*recordsJobs && !reader.isTest(*chain.back()) &&
      !llvm::is_contained(reader.findTested(chain), true))
    edits.insert(script.text.find('&', chain.back()->range.end) + 1,
                 R"( __dial_jobs[BASHPID]+=" $!"; )");
}

/// What stands for TRY in `TRY && break`, or in `if TRY; then …; break; fi`; or null.
const ShellNode *StatusGuards::findTry(const Chain &chain) const {
  if (chain.size() > 1)
    return chain[0]->joint == Joint::And && reader.jumpsOnSuccess(*chain[1]) ? chain[0] : nullptr;
  const ShellNode *command = onlyCommand(*chain.front());
  if (!command || !command->is(ShellKind::If))
    return nullptr;
  const ShellNode &condition = *command->first;
  return reader.jumpsOnSuccess(*condition.next->last) ? condition.last : nullptr;
}

/// Whether the loop does nothing but try one thing, say so, and sleep.
bool StatusGuards::isLoopOfTries(const ShellNode &loop) const {
  size_t tries = 0;
  for (const ShellNode *next = loop.firstChild(ShellKind::List)->first; next;) {
    Chain chain = chainFrom(*next);
    next = chain.back()->next;
    const ShellNode *attempt = findTry(chain);
    if (chain.back()->joint == Joint::Background ||
        !(attempt ? succeedsOnGoodNews(script, *attempt) : isIdle(script, *chain.back())))
      return false;
    tries += attempt ? 1 : 0;
  }
  bool sleeps = false;
  if (tries == 1)
    forEachNode(loop, [&](const ShellNode &node) {
      sleeps = sleeps || ShellCalls(script, node).program() == "sleep";
    });
  return sleeps;
}

/// A loop of tries that runs out has the status of `sleep`. This gives it that of a failure.
void StatusGuards::guardTries(const ShellNode &loop) {
  const ShellNode &body = *loop.firstChild(ShellKind::List);
  wrap(loop.range, R"(; __dial_fail "$?" "$__dial_unmet" 'the loop ran out of tries')", [&] {
    edits.insert(loop.range.begin, "__dial_unmet=0; ");
    edits.insert(body.first->range.begin, "__dial_unmet=0; ");
    guardBranches(loop, {Status::Dropped});
    edits.insert(body.last->range.end, "; __dial_unmet=1");
    guardWords(loop);
  });
}

} // namespace dialc
