// What a script says of its own names: the kinds of its variables, and the programs that its
// variables and functions stand for.
#pragma once

#include "Commands/Shell/Parse/Calls.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace dialc {

class Definitions {
public:
  explicit Definitions(const ShellScript &script);

  bool isFunction(StringRef name) const { return functions.contains(name); }
  /// Each assignment to a variable of `declare -i` is arithmetic.
  bool isInteger(StringRef name) const { return integers.contains(name); }
  bool exportsFunctions() const { return hasFunctionExport; }
  bool isArray(StringRef name) const { return arrays.contains(name); }
  bool isAssociative(StringRef name) const { return associatives.contains(name); }

  /// Calls `visit` with each command that a call may stand for, if its program is a variable or a
  /// function that runs its arguments. `isGuess` says that the script does not define the variable.
  void forEachReading(const ShellCalls &calls, const ShellCall &call,
                      function_ref<void(const ShellCalls &, bool isGuess)> visit) const;

  /// Whether the word names a program by words that some reading has, as `"${command[@]}"` does.
  bool isReadElsewhere(const ShellNode &word) const;

private:
  using Words = SmallVector<Argument, 2>;

  void noteCommand(const ShellCalls &calls);
  void noteAssignment(const ShellNode &assignment);
  Words programWords(const ShellNode &holder) const;

  const ShellScript &script;
  llvm::StringSet<> functions, integers, associatives, arrays;
  bool hasFunctionExport = false;
  /// Each variable's values, as words.
  llvm::StringMap<SmallVector<Words, 1>> commands;
  /// For each function, how many arguments it has shifted so far.
  llvm::StringMap<size_t> shifts;
  /// For each function that runs `"$@"`, how many arguments it shifts before that.
  llvm::StringMap<size_t> wrappers;
};

} // namespace dialc
