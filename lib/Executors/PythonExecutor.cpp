#include "Executors/Executors.h"
#include "IR/ContextKeys.h"

namespace dialc {
namespace {

Expected<Launch> prepare(const StepInput &input) {
  Expected<std::string> file = input.writeFile("step", input.text + "\n");
  if (!file)
    return file.takeError();
  // Unbuffered, so that its output shows as it comes; and from standard input, so that it imports
  // from the working folder and not from dialc's temporary one.
  return Launch{{"python3", "-u", "-"}, *file};
}

Expected<StringRef> needs(const ExecutorOptions &) { return "python3"; }

std::string howToUse(StringRef key) { return "use os.environ[\"" + variableFor(key) + "\"]"; }

} // namespace

const Executor pythonExecutor = {"python", prepare, needs, howToUse};

} // namespace dialc
