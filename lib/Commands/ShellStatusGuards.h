// The guards that hand each untested failure of a script to bash's `-e`. schema/guards.sh has the
// functions that they call.
#pragma once

#include "Commands/ShellStatus.h"
#include "Commands/TextEdits.h"

namespace dialc {

class StatusGuards {
public:
  StatusGuards(const ShellScript &script, TextEdits &edits)
      : script(script), reader(script), edits(edits) {}

  /// Guards the script's own commands, and then those of its functions.
  void guardScript();
  void guardFunctions();

private:
  /// What becomes of the status of a list or command.
  enum class Status : uint8_t {
    /// Another command follows.
    Dropped,
    /// It is that of the step, a function, a subshell or a stage.
    Passed,
  };

  /// What becomes of its output.
  enum class Output : uint8_t {
    Shown,
    /// The output is what counts, so a search that finds nothing has not failed.
    Used,
    /// The script also tests it, so neither has a command whose errors are thrown away.
    Tested,
  };

  struct Place {
    Status status;
    Output output = Output::Shown;
  };

  // ShellStatusGuards.cpp
  void wrap(Range range, StringRef suffix, function_ref<void()> inner);
  void guardList(const ShellNode &list, Place place);
  bool canBeTested(const Chain &chain) const;
  void guardChain(const Chain &chain, Place place);
  std::string pipeMask(const ShellNode &pipeline, Output output) const;
  std::string pipeGuard(const ShellNode &pipeline, Output output) const;
  void guardPipeline(const ShellNode &pipeline, Place place);
  void guardCommand(const ShellNode &command, Place place);
  void guardBranches(const ShellNode &command, Place place);
  void relaxExitTrap(const ShellNode &command);
  std::string excuseFor(const ShellNode &command, Place place) const;

  // ShellAssignmentGuards.cpp
  void guardAssignments(const ShellNode &command);
  bool guardSubstitutions(const ShellNode &assignment, Output output, bool &followsOne);
  void guardBesideHeredoc(const ShellNode &list, Output output);
  void guardDeclaration(const ShellCalls &calls);

  const ShellScript &script;
  StatusReader reader;
  TextEdits &edits;
  bool switchesErrorExit = script.text.contains("set +e") || script.text.contains("set -e");
};

} // namespace dialc
