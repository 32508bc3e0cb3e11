// Decides from the tree alone what the status of each command means. The numbers in the comments
// are those of the seven rules in docs/commands.md.
#pragma once

#include "Commands/Shell/Parse/Tree.h"

namespace dialc {

/// A command that has no role is left to bash's `-e`.
enum class Role : uint8_t {
  /// The next command compares or stores the status (1).
  StatusRead,
  /// The next command reads the status of this pipe's last stage, and the others count (1, 2).
  StatusReadPipe,
  /// The code of a trap for EXIT is plain bash (1).
  ExitTrap,
  /// Every stage of the pipe counts (2).
  Pipe,
  /// A later stage may stop reading what this one writes (2).
  MayBeCutOff,
  /// The pipeline stands before `&&`, and must succeed (3).
  Required,
  /// bash would drop the status of the substitution (4). The detail describes it.
  Substitution,
  /// The substitution stands in a function, where bash hides from it that a test runs (1, 4).
  HiddenSubstitution,
  HiddenList,
  /// The command holds a HiddenSubstitution.
  HidesSubstitution,
  /// The list of a substitution holds a heredoc, after which bash 5.2 would lose a guard's `;` (2).
  HeredocList,
  /// The range is the `&` of a job whose failure counts (4).
  Job,
  /// The command is a bare `wait` (4). The detail is 1 if the script kills.
  WaitForAll,
  /// The command waits for one job, in a script that kills (5).
  WaitForKilled,
  /// Any status of the command is an answer (5).
  Answer,
  /// Status 1 of the command is an answer (5).
  MayFindNothing,
  /// A probe may skip the end of this chain or loop, whose status is passed on (5).
  Optional,
  /// The list of a substitution discards errors, and is plain bash (5).
  SilencedList,
  /// The status of such a substitution would be that of its assignment (5).
  SilencedSubstitution,
  /// The loop must end by its RetryExit (6). The detail of both tells the loop from others.
  RetryLoop,
  RetryExit,
  /// The command destroys data (7). The detail holds an expansion for each of its variables.
  Destructive,
  /// The script ends with this chain, which changes the directory.
  FinalDirectoryChange,
};

struct RoleUse {
  Role role;
  Range range;
  std::string detail;
};

/// The ranges nest; of two that are equal, the first is outer. The script must have parsed.
std::vector<RoleUse> assignRoles(const ShellScript &script);

} // namespace dialc
