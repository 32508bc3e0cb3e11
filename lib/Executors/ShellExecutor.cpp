#include "Basic/ShellWords.h"
#include "Executors/Executors.h"
#include "IR/ContextKeys.h"

namespace dialc {
namespace {

/// `cd DIR`, with or without `&& pwd`.
bool onlyChangesDirectory(StringRef text) {
  if (!text.contains("cd"))
    return false;
  std::vector<ShellCommand> commands = splitShell(text);
  std::erase_if(commands, std::mem_fn(&ShellCommand::substituted));
  auto is = [&](size_t index, StringRef program, ArrayRef<StringRef> separators) {
    const ShellCommand &command = commands[index];
    return !command.words.empty() && command.words[0] == program &&
           llvm::is_contained(separators, command.separator);
  };
  return (commands.size() == 1 && is(0, "cd", {"", ";"})) ||
         (commands.size() == 2 && is(0, "cd", {"&&"}) && is(1, "pwd", {"", ";"}));
}

Expected<Launch> prepare(const StepInput &input) {
  std::string script = input.text;
  if (onlyChangesDirectory(script)) {
    // bash itself expands the path, and says where it ended up.
    Expected<std::string> file = input.writeFile(directoryFileName, "");
    if (!file)
      return file.takeError();
    script.insert(0, "trap " + shellQuote("printf %s \"$PWD\" > " + shellQuote(*file)) + " EXIT; ");
  }
  // No pipefail: it would fail `… | head`.
  return launchScript(input, {"bash", "-e"}, script);
}

Expected<StringRef> needs(const ExecutorOptions &) { return "bash"; }

std::string howToUse(StringRef key) { return "use \"$" + variableFor(key) + "\""; }

} // namespace

const Executor shellExecutor = {"shell", prepare, needs, howToUse};

} // namespace dialc
