#include "Executors/PythonSyntax.h"

#include "Session/Session.h"
#include "Syntax/TextValue.h"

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

std::optional<SyntaxFault> findSyntaxFault(const Session &session, ArrayRef<NodeId> steps,
                                           const ExecutorOptions &options, ScratchFolder &scratch) {
  // Python compiles all of a step before it runs any, so a lone step needs no check.
  if (steps.size() < 2)
    return std::nullopt;
  std::vector<NodeId> checked;
  std::string scripts;
  for (NodeId step : steps) {
    const Node &node = session.record().graph[step];
    if (executorFor(writtenEnvOf(node), options) != &pythonExecutor)
      continue;
    std::vector<Slot> slots = session.slotsOf(step);
    std::vector<std::string> standIns(slots.size(), R"("")");
    Expected<BoundCommand> bound = bindCommand(Env::Python, textValue(*node.item), slots, standIns);
    if (!bound)
      return SyntaxFault{step, llvm::toString(bound.takeError())};
    checked.push_back(step);
    scripts += bound->text + '\n' + '\0';
  }
  std::string answer;
  if (checked.empty() || llvm::errorToBool(askPython(scripts, scratch).moveInto(answer)))
    return std::nullopt;
  auto [number, message] = StringRef(answer).split(' ');
  size_t index = 0;
  if (number.getAsInteger(10, index) || index >= checked.size())
    return std::nullopt;
  return SyntaxFault{checked[index], "Python finds a syntax error on " + message.str()};
}

} // namespace dialc
