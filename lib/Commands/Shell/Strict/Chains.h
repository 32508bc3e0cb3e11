// Reads the shape of chains and loops: what they test, and where they jump.
#pragma once

#include "Commands/Shell/Strict/Probes.h"

namespace dialc {

/// Pipelines that `&&` and `||` join.
using Chain = SmallVector<const ShellNode *, 4>;

std::vector<Chain> chainsOf(const ShellNode &list);

inline Range rangeOf(const Chain &chain) {
  return {chain.front()->range.begin, chain.back()->range.end};
}

/// Success is `break`, or an `exit` or a `return` with no other status than 0.
enum class Jump : uint8_t { None, Continue, Success, Failure };

/// How the pipeline ends, if it is a jump or a group that ends with one.
Jump jumpOf(const ShellScript &script, const ShellNode &pipeline);

/// Whether the pipeline starts by comparing or storing `$?`.
bool testsLastStatus(const ShellScript &script, const ShellNode &pipeline);

/// The `break` of a loop whose only way out is a try that succeeds; or null.
const ShellNode *findRetryExit(const ShellScript &script, const Probes &probes,
                               const ShellNode &loop);

/// Whether the last command is `cd`, which `pwd` or a handler after `||` may follow.
bool endsWithDirectoryChange(const ShellScript &script, ArrayRef<Chain> chains);

} // namespace dialc
