#include "Commands/Http.h"
#include "Executors/Executors.h"

namespace dialc {
namespace {

constexpr StringRef client = "dialc-http";

/// The client reads the variables itself, so that their values are in no file.
Error check(StringRef text, ArrayRef<Slot> slots, const ExecutorOptions &options) {
  for (const std::string &name : findHeaderVariables(text, slots)) {
    if (!llvm::is_contained(options.allowedVariables, name))
      return failure("has $" + name + " in a header; pass --env " + name + " to let it be sent");
    if (StringRef(std::getenv(name.c_str())).empty())
      return failure("has $" + name + " in a header, and that variable is empty or not set");
  }
  return Error::success();
}

Expected<Launch> prepare(const StepInput &input) {
  if (Error error = check(input.task.text, input.task.slots, input.options))
    return error;
  return launchClient(client, input.task.command);
}

Expected<std::string> needs(const ExecutorOptions &) { return clientPath(client); }

} // namespace

const Executor httpExecutor = {"http", prepare, needs, check};

} // namespace dialc
