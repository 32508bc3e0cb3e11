#include "Commands/Slots.h"
#include "Executors/Executors.h"

namespace dialc {
namespace {

Expected<Launch> prepareShell(const StepInput &input) {
  Launch launch{.arguments = {"bash"}, .script = input.task.command.text + "\n"};
  launch.hasFilters = input.task.command.text.contains(">(");
  for (StringRef flag : bashFlags)
    launch.arguments.push_back(flag.str());
  for (const BoundValue &value : input.task.command.values)
    launch.variables.set(value.name, valueText(value.json));
  return launch;
}

Expected<std::string> shellProgram(const ExecutorOptions &) { return "bash"; }

} // namespace

constexpr Executor shellExecutor = {"shell", prepareShell, shellProgram};

} // namespace dialc
