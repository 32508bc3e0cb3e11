#include "Executors/PythonSyntax.h"

#include "llvm/Support/FileSystem.h"

namespace dialc {
namespace {

/// The checker's argument is a file of scripts, with a NUL after each.
constexpr const char *checker = R"(
import sys
for index, script in enumerate(open(sys.argv[1], 'rb').read().split(b'\0')):
    try:
        compile(script, 'step', 'exec')
    except SyntaxError as error:
        sys.stdout.buffer.write(f'{index} line {error.lineno}: {error.msg}'.encode())
        break
)";

Expected<std::string> askPython(StringRef scripts, ScratchFolder &scratch) {
  ScratchFile file;
  Pipe pipe;
  pid_t child = 0;
  if (Error error = scratch.write("scripts", scripts).moveInto(file))
    return error;
  if (Error error = makePipe().moveInto(pipe))
    return error;
  // -I and -S load nothing from the working folder or the user's site, and start sooner.
  if (Error error = spawn({.arguments = {"python3", "-I", "-S", "-c", checker, *file},
                           .streams = {-1, pipe.writer.get(), -1}})
                        .moveInto(child))
    return error;
  pipe.writer = Descriptor();
  SmallVector<char> answer;
  Error error = llvm::sys::fs::readNativeFileToEOF(pipe.reader.get(), answer);
  waitFor(child);
  if (error)
    return error;
  return std::string(answer.begin(), answer.end());
}

} // namespace

std::vector<std::string> findSyntaxFaults(ArrayRef<Script> scripts, ScratchFolder &scratch) {
  std::string all, answer;
  for (const Script &script : scripts)
    all += script.text + '\n' + '\0';
  llvm::consumeError(askPython(all, scratch).moveInto(answer));
  std::vector<std::string> faults(scripts.size());
  auto [number, message] = StringRef(answer).split(' ');
  if (size_t index = 0; !number.getAsInteger(10, index) && index < faults.size())
    faults[index] = message;
  return faults;
}

} // namespace dialc
