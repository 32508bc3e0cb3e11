// Finds the probes of a script: the commands whose status may be the answer "no", and no failure.
#pragma once

#include "Commands/Shell/Parse/Calls.h"

#include "llvm/ADT/StringMap.h"

namespace dialc {

enum class Probe : uint8_t {
  None,
  /// Its status is all that it gives, as with `[` or `command -v`.
  Test,
  /// It prints what it finds, and gives 1 if that is nothing, as `grep` does.
  Search,
  /// It is a search whose errors are discarded, so any status says that it found nothing.
  SilentSearch,
};

class Probes {
public:
  explicit Probes(const ShellScript &script);

  /// Takes a command, a pipeline or a list.
  Probe of(const ShellNode &node) const;
  /// Whether some command in the substitution discards its errors.
  bool isSilenced(const ShellNode &substitution) const;

private:
  Probe ofSimple(const ShellNode &command) const;
  bool discardsErrors(const ShellNode &command) const;

  const ShellScript &script;
  llvm::StringMap<Probe> functions;
};

/// Whether the command is arithmetic that compares nothing, as `((n++))` is.
bool isCalculation(const ShellScript &script, const ShellNode &command);

} // namespace dialc
