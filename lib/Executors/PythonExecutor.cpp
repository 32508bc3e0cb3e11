#include "Executors/Executors.h"

namespace dialc {
namespace {

/// Runs a file as the main module, as if it were in the working folder: it imports from there, and
/// what it writes beside `__file__` is not lost with the temporary folder. multiprocessing finds
/// the true file through the module's attribute, which the property decides.
constexpr const char *starter = R"(def start(sys=__import__('sys'), os=__import__('os')):
    del globals()['start'], sys.argv[0]
    path, main = sys.argv[0], sys.modules['__main__']
    main.__file__ = sys.argv[0] = os.path.abspath('step.py')
    main.__class__ = type('module', (type(main),), {'__file__': property(lambda _: path)})
    with open(path, 'rb') as file:
        return compile(file.read(), path, 'exec')
exec(start()))";

Expected<Launch> preparePython(const StepInput &input) {
  // Unbuffered, so that its output shows as it comes.
  return Launch{.arguments = {"python3", "-u", "-c", starter},
                .script = input.task.command.text + "\n",
                .scriptName = "step.py"};
}

Expected<std::string> pythonProgram(const ExecutorOptions &) { return "python3"; }

} // namespace

constexpr Executor pythonExecutor = {"python", preparePython, pythonProgram};

} // namespace dialc
