#include "Executors/Executors.h"

namespace dialc {
namespace {

/// Runs a file as the main module. `python3 FILE` would import from the file's own folder, and this
/// imports from the working folder. multiprocessing finds the file again through `__file__`.
constexpr const char *starter =
    "import sys; del sys.argv[0]; __file__ = sys.argv[0]; del sys; "
    "exec(compile(__import__('io').FileIO(__file__).readall(), __file__, 'exec'))";

Expected<Launch> prepare(const StepInput &input) {
  // Unbuffered, so that its output shows as it comes.
  return Launch{.arguments = {"python3", "-u", "-c", starter},
                .script = input.task.command.text + "\n",
                .scriptName = "step.py"};
}

Expected<std::string> needs(const ExecutorOptions &) { return "python3"; }

} // namespace

const Executor pythonExecutor = {"python", prepare, needs};

} // namespace dialc
