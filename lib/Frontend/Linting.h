// The scripts of steps as other linters get them, and their findings as diagnostics. The caller
// runs the linters.
#pragma once

#include "Basic/Diagnostic.h"
#include "IR/Graph.h"

#include <map>
#include <mutex>

namespace dialc {

struct LintFinding {
  /// The place in the script.
  Range range;
  std::string message, help;
  /// The finding takes a word for a constant or a name, so it is wrong on a line that has a
  /// reference.
  bool assumesConstant = false;
};

/// Each input is compiled twice. The first time gathers its scripts, so that a linter can take many
/// in one process, and the second reports what the linter has found in them.
class Linting {
public:
  /// The findings of each script.
  using Scripts = std::map<std::string, std::vector<LintFinding>>;

  /// Any number of threads may call this at once.
  void visit(const Graph &graph, Diagnostics &diagnostics);

  /// The envs that have a linter.
  std::map<Env, Scripts> scripts;

private:
  std::mutex mutex;
};

} // namespace dialc
