// Just enough of the shell's grammar to tell commands from their arguments. Nothing is expanded.
#pragma once

#include "Basic/LLVM.h"

#include <string>
#include <vector>

namespace dialc {

/// A simple command.
struct ShellCommand {
  /// Without their quotes, and without redirections.
  std::vector<std::string> words;
  /// The operator after it, such as "&&" or "|"; empty at the end of a line or of the text.
  StringRef separator;
  /// Where it is in the text.
  size_t begin = 0;
  size_t end = 0;
  /// The text of its here-documents and here-strings.
  std::string input;
  /// It has a redirection, an expansion or an unclosed quote, so only a shell could run it.
  bool needsShell = false;
  /// It stands in a `$(…)` or in backticks.
  bool substituted = false;
};

std::vector<ShellCommand> splitShell(StringRef text);

/// One word that a shell reads as exactly this text; unquoted where that is safe.
std::string shellQuote(StringRef text);

} // namespace dialc
