// What the author of a script means by a command's exit status: a failure, or an answer.
#pragma once

#include "Commands/Shell/Parse/Calls.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace dialc {

/// Pipelines that `&&` and `||` join.
using Chain = SmallVector<const ShellNode *, 4>;

/// The chain that starts with this pipeline.
Chain chainFrom(const ShellNode &pipeline);

inline Range rangeOf(const Chain &chain) {
  return {chain.front()->range.begin, chain.back()->range.end};
}

class StatusReader {
public:
  /// The script must have parsed. It can also call the functions that `outer` knows.
  explicit StatusReader(const ShellScript &script, const StatusReader *outer = nullptr);

  /// Whether the status of the pipeline or command answers a question, as that of `[` or `grep`
  /// does.
  bool isTest(const ShellNode &node) const;
  bool discardsErrors(const ShellNode &command) const;
  /// `ls`, `find` and their like, with their errors thrown away.
  bool isProbe(const ShellNode &command) const;
  /// `grep` and its like, whose output is the result; status 1 says that it is empty.
  bool isSearch(const ShellNode &command) const;
  /// `systemctl is-active` and its like, whose every status goes with an answer that they print.
  bool isQuery(const ShellNode &command) const;
  /// `((n++))`, `let n=0`, `shift`, `expr`, `grep -c` and `read -d ''` give status 1 when all is
  /// well.
  bool hasIdleStatus(const ShellNode &command) const;
  bool callsFunction(const ShellNode &command) const;
  bool hasKill() const { return firstKill != npos; }
  /// Whether the script has a `kill` before the command.
  bool followsKill(const ShellNode &command) const { return firstKill < command.range.begin; }
  /// Whether some test of the script reads the variable, or it is given a default.
  bool isTested(StringRef variable) const { return testedVariables.contains(variable); }
  /// Whether the pipeline starts by testing `$?`, or by keeping it for a test.
  bool testsLastStatus(const ShellNode &pipeline) const;

  /// `break`, or an `exit` or `return` that says all is well.
  bool jumpsOnSuccess(const ShellNode &pipeline) const { return jumpOf(pipeline) == Jump::Success; }

  /// For each pipeline of the chain, whether the chain tests its status.
  SmallVector<bool, 4> findTested(const Chain &chain) const;
  /// Whether the chain is an `if` in short, so that to skip its end is no failure.
  bool isOptional(const Chain &chain) const;
  /// Whether the status of the List or command can be that of an optional chain.
  bool endsOptionally(const ShellNode &node) const;

private:
  enum class Jump : uint8_t { None, Success, Other };
  Jump jumpOf(const ShellNode &pipeline) const;
  bool isPredicate(const ShellNode &function) const;
  void noteTested(const ShellNode &node);
  /// Whether the function is a test; nothing if there is no such function.
  std::optional<bool> findFunction(StringRef name) const;

  const ShellScript &script;
  const StatusReader *outer;
  /// For each function, whether it is a test.
  llvm::DenseMap<StringRef, bool> functions;
  llvm::DenseSet<StringRef> testedVariables;
  size_t firstKill = npos;
};

/// The command of a pipeline that has just one; else null.
inline const ShellNode *onlyCommand(const ShellNode &pipeline) {
  return pipeline.first == pipeline.last ? pipeline.first : nullptr;
}

} // namespace dialc
