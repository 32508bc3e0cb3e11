#include "Basic/Speller.h"
#include "Command.h"
#include "Files/Output.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

using namespace dialc;

namespace {

struct Row {
  StringRef name;
  StringRef summary;
  Expected<Exit> (*run)(const Invocation &);
};

constexpr Row commands[] = {
#define COMMAND(id, name, summary) {name, summary, run##id},
#include "Commands.def"
#undef COMMAND
};

void writeUsage(raw_ostream &out) {
  out << "dialc, the compiler and validator for DIAL\n\nUsage: dialc COMMAND [FLAG]... "
         "[PATH]...\n\n"
         "Commands:\n";
  for (const Row &command : commands)
    out << "  " << llvm::left_justify(command.name, 9) << command.summary << '\n';
  out << "\n'dialc COMMAND --help' lists a command's flags, and 'dialc --version' gives the "
         "version.\n";
}

Expected<Exit> dispatch(ArrayRef<const char *> arguments) {
  if (arguments.empty()) {
    writeUsage(llvm::errs());
    return Exit::Error;
  }
  StringRef name = arguments.front();
  if (name == "help" && arguments.size() > 1)
    return dispatch({arguments[1], "--help"});
  if (name == "--help" || name == "-h" || name == "help")
    return exitAfter(writeOutput("-", writeUsage));
  if (name == "--version")
    return exitAfter(
        writeOutput("-", [](raw_ostream &out) { out << "dialc " DIALC_VERSION "\n"; }));
  for (const Row &command : commands)
    if (command.name == name)
      return command.run({command.name, command.summary, arguments.drop_front()});
  StringRef near = Speller().nearest(name, std::size(commands),
                                     [](size_t index) { return commands[index].name; });
  return failure("unknown command " + quote(name.split('=').first) + "; " +
                 (near.empty() ? "see 'dialc --help'" : "did you mean " + quote(near) + "?"));
}

/// For a limit such as `ulimit -v`.
[[noreturn]] void stopForLackOfMemory() {
  std::fputs("dialc: error: out of memory\n", stderr);
  llvm::sys::RunInterruptHandlers();
  std::_Exit(static_cast<int>(Exit::Error));
}

} // namespace

int main(int argc, const char **argv) {
  // Otherwise a file that dialc opens could take the number of a closed stream, and get its output.
  for (int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(descriptor, F_GETFD) < 0)
      open("/dev/null", O_RDONLY);
  // A closed pipe or a file past its size limit is a failed write, which is reported like any
  // other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::set_new_handler(stopForLackOfMemory);
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { stopForLackOfMemory(); });
  Expected<Exit> exit = dispatch({argv + 1, argv + argc});
  Exit status = exit ? *exit : Exit::Error;
  llvm::handleAllErrors(exit.takeError(),
                        [](const llvm::ErrorInfoBase &error) { printError(error.message()); });
  // LLVM would abort if standard error could not be written, and there is nowhere to report that.
  llvm::errs().clear_error();
  return static_cast<int>(status);
}
