// The guards that hand each untested failure of a script to bash's `-e`. schema/guards.sh has the
// functions that they call.
#pragma once

#include "Commands/Shell/Strict/Status.h"
#include "Commands/TextEdits.h"

namespace dialc {

class StatusGuards {
public:
  /// For the code of an `eval`, `outer` has the script that holds it.
  StatusGuards(const ShellScript &script, TextEdits &edits, const StatusGuards *outer = nullptr)
      : script(script), reader(script, outer ? &outer->reader : nullptr), edits(edits),
        isInEval(outer != nullptr) {}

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
    /// It becomes part of another command, so neither has any test whose answer is no.
    Inserted,
  };

  struct Place {
    Status status;
    Output output = Output::Shown;
  };

  // StatusGuards.cpp
  void wrap(Range range, StringRef suffix, function_ref<void()> inner);
  void guardList(const ShellNode &list, Place place);
  bool canBeTested(const Chain &chain) const;
  void guardChain(const Chain &chain, Place place);
  std::string pipeMask(const ShellNode &pipeline, Output output) const;
  static std::string pipeGuard(StringRef mask);
  void guardPipeline(const ShellNode &pipeline, Place place);
  void guardCommand(const ShellNode &command, Place place);
  void guardBranches(const ShellNode &command, Place place);
  void relaxExitTrap(const ShellNode &command);
  std::string excuseFor(const ShellNode &command, Place place) const;

  // SubstitutionGuards.cpp
  /// Guards the code that the command's own words and redirections hold.
  void guardWords(const ShellNode &command);
  void guardSubstitutions(const ShellNode &command, StringRef note);
  void guardAssignment(const ShellNode &assignment, Output output, bool &followsOne);
  void guardInserted(const ShellNode &substitution, StringRef note);
  bool needsGuardsWithin(const ShellNode &substitution, Output output) const;
  void guardWithin(const ShellNode &substitution, Output output, bool keepsFailure);
  bool guardDeclaration(const ShellCalls &calls);

  // WaitGuards.cpp
  bool waitsForAllJobs() const;
  void recordJob(const Chain &chain);
  const ShellNode *findTry(const Chain &chain) const;

  bool isLoopOfTries(const ShellNode &loop) const;
  void guardTries(const ShellNode &loop);

  // EvalGuards.cpp
  void guardEval(const ShellNode &command);
  void guardKnownCode(Arguments words);
  std::string pipeLettersIn(StringRef code) const;
  std::string findLettersOfStrings() const;

  const ShellScript &script;
  StatusReader reader;
  TextEdits &edits;
  bool isInEval;
  bool switchesErrorExit = script.text.contains("set +e") || script.text.contains("set -e");
  /// There, `$?` does not give the status of a substitution until its command has ended.
  bool usesPosixMode = script.text.contains("-o posix") || script.text.contains("POSIXLY_CORRECT");
  /// How many quotes of `edits` are open.
  size_t quotedDepth = 0;
  std::optional<std::string> lettersOfStrings;
  std::optional<bool> recordsJobs;
};

} // namespace dialc
