// The guards of a script that waits: for its background jobs, or in a loop of tries.
#include "Commands/ShellStatusGuards.h"

namespace dialc {
namespace {

/// The program of a pipeline that is one simple command; else empty.
StringRef programOf(const ShellScript &script, const ShellNode &pipeline) {
  return onlyCommand(pipeline) ? ShellCalls(script, *pipeline.first).program() : "";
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
                 R"( __dial_jobs[BASHPID]+=" $!";)");
}

/// Whether the chain is `TRY && break`, or `if TRY; then …; break; fi`.
bool StatusGuards::leavesOnSuccess(const Chain &chain) const {
  if (chain.size() > 1)
    return chain.end()[-2]->joint == Joint::And && !chain.front()->negated &&
           reader.jumpsOnSuccess(*chain.back());
  const ShellNode *command = onlyCommand(*chain.front());
  if (!command || !command->is(ShellKind::If))
    return false;
  const ShellNode &condition = *command->first;
  return !condition.first->negated && reader.jumpsOnSuccess(*condition.next->last);
}

/// Whether the loop does nothing but try one thing, say so, and sleep.
bool StatusGuards::isLoopOfTries(const ShellNode &loop) const {
  size_t tries = 0;
  bool sleeps = false;
  for (const ShellNode *next = loop.firstChild(ShellKind::List)->first; next;) {
    Chain chain = chainFrom(*next);
    next = chain.back()->next;
    const ShellNode *last = onlyCommand(*chain.back());
    StringRef program = programOf(script, *chain.back());
    sleeps = sleeps || program == "sleep";
    if (chain.back()->joint == Joint::Background)
      return false;
    if (leavesOnSuccess(chain))
      ++tries;
    else if (!last || !last->is(ShellKind::Simple) ||
             !(program.empty() || matchesPattern("sleep|echo|printf", program)))
      return false;
  }
  return tries == 1 && sleeps;
}

/// A loop of tries that runs out has the status of `sleep`. This gives it that of a failure.
void StatusGuards::guardTries(const ShellNode &loop) {
  const ShellNode &body = *loop.firstChild(ShellKind::List);
  wrap(loop.range, R"(; __dial_fail "$?" "$__dial_unmet")", [&] {
    edits.insert(loop.range.begin, "__dial_unmet=0; ");
    edits.insert(body.first->range.begin, "__dial_unmet=0; ");
    guardBranches(loop, {Status::Dropped});
    edits.insert(body.last->range.end, "; __dial_unmet=1");
    guardWords(loop);
  });
}

} // namespace dialc
