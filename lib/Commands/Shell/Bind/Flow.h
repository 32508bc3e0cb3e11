// Finds what holds a value. A value is a reference or a DIAL_ variable, and so is whatever a
// command that mentions one sets, feeds or writes. The order of the commands plays no part.
#pragma once

#include "Commands/Shell/Bind/Definitions.h"

#include "llvm/ADT/DenseMap.h"

namespace dialc {

/// Each field has a bit for each of the step's values. The last bit stands for all the rest.
struct ValueSet {
  /// The value's own text may be here.
  uint32_t held = 0;
  /// The value chose this text, as the name of a file does.
  uint32_t picked = 0;
  /// The value is here as `printf %q` quotes it.
  uint32_t quoted = 0;

  static uint32_t bitOf(size_t index) { return uint32_t{1} << std::min<size_t>(index, 31); }
  uint32_t all() const { return held | picked | quoted; }
  explicit operator bool() const { return all() != 0; }
  bool operator==(const ValueSet &) const = default;
  ValueSet operator|(ValueSet other) const {
    return {held | other.held, picked | other.picked, quoted | other.quoted};
  }
  ValueSet &operator|=(ValueSet other) { return *this = *this | other; }
};

class ValueFlow;

/// What a script gets from the script that holds it as code.
struct OuterValues {
  const ValueFlow &flow;
  /// The inner script runs on this machine, and may see the outer one's variables.
  bool sharesVariables;
  ArrayRef<ValueSet> slots;
  ValueSet arguments, input;
};

class ValueFlow {
public:
  /// The script must have parsed.
  ValueFlow(const ShellScript &script, const Definitions &definitions,
            const OuterValues *outer = nullptr);

  /// Takes a word, a heredoc or one of their parts; or a simple command, for all that it mentions.
  ValueSet of(const ShellNode &node) const;
  ValueSet inputOf(const ShellNode &command) const { return inputs.lookup(&command); }
  ValueSet ofVariable(StringRef name) const;
  /// What the variable or the argument that a Parameter names holds.
  ValueSet ofName(const ShellNode &parameter) const;
  /// Files go by the last part of their path, as the script writes it.
  ValueSet ofFile(StringRef path) const;

  /// The place of the first of these values in the outermost script.
  Range placeOf(uint32_t bits) const;
  /// The DIAL_ variables that the script names, also in code for another shell.
  ArrayRef<std::pair<StringRef, Range>> contextVariables() const { return context; }

private:
  /// Besides variables, these have names: a function's arguments, input and output, the keys of
  /// an array, and files.
  enum class Holder : char {
    Variable = 'v',
    Arguments = 'a',
    Input = 'i',
    Output = 'o',
    Keys = 'k',
    File = 'f'
  };

  void findContextVariables();
  ValueSet get(Holder holder, StringRef name) const;
  void add(Holder holder, StringRef name, ValueSet values);
  void addToFile(StringRef path, ValueSet values);

  // Each of these gives what the node prints, or expands to.
  ValueSet visit(const ShellNode &node, ValueSet input);
  ValueSet visitChildren(const ShellNode &node, ValueSet input);
  ValueSet visitParameter(const ShellNode &parameter, ValueSet input);
  ValueSet visitAssignment(const ShellNode &assignment, ValueSet input);
  ValueSet visitCommand(const ShellNode &command, ValueSet input);
  ValueSet visitCompound(const ShellNode &command, ValueSet input);
  ValueSet visitSimple(const ShellNode &command, ValueSet outerInput, ValueSet input);
  ValueSet outputOf(const ShellCalls &calls, ValueSet arguments, ValueSet input) const;
  void noteVariablesSet(const ShellCalls &calls, ValueSet values);
  void noteFilesWritten(const ShellCall &call, ValueSet values);

  const ShellScript &script;
  const Definitions &definitions;
  const OuterValues *outer;
  SmallVector<std::pair<StringRef, Range>, 2> context;
  /// Every value of the step.
  ValueSet everything;
  llvm::StringMap<ValueSet> holders;
  llvm::DenseMap<const ShellNode *, ValueSet> results, inputs;
  bool hasGrown = false;
  /// The search took too many rounds, so each name counts as holding every value.
  bool isSaturated = false;
};

} // namespace dialc
