#include "Run/Executors.h"

namespace dialc {
namespace {

Expected<Launch> prepare(const StepInput &input) {
  // Unbuffered, so that its output shows as it comes.
  return launchScript(input, {"python3", "-u"}, input.text);
}

} // namespace

const Executor pythonExecutor = {
    "python", prepare, [](const ExecutorOptions &) -> Expected<StringRef> { return "python3"; }};

} // namespace dialc
