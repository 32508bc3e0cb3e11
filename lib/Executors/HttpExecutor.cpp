#include "Commands/Http/Http.h"
#include "Commands/Shell/Parse/Tree.h"
#include "Executors/Executors.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr StringRef client = "dialc-http";

bool namesVariable(StringRef text, StringRef name) {
  return llvm::any_of(llvm::drop_begin(llvm::split(text, '$')), [&](StringRef rest) {
    rest.consume_front("{");
    return rest.take_front(shellNameSize(rest)) == name;
  });
}

/// The client reads the variables itself, so that their values are in no file.
Error check(StringRef text, ArrayRef<Slot> slots, const ExecutorOptions &options) {
  std::vector<std::string> inHeaders = findHeaderVariables(text, slots);
  for (const std::string &name : options.allowedVariables)
    if (!llvm::is_contained(inHeaders, name) && namesVariable(text, name))
      return failure("has $" + name +
                     " outside its headers, where it would be sent as it is written; move it to a "
                     "header, or use --secret and a {{reference}}");
  for (const std::string &name : inHeaders) {
    if (!llvm::is_contained(options.allowedVariables, name))
      return failure("has $" + name + " in a header; pass --env " + name + " to let it be sent");
    if (StringRef(std::getenv(name.c_str())).empty())
      return failure("has $" + name + " in a header, and that variable is empty or not set");
  }
  return Error::success();
}

Expected<Launch> prepareHttp(const StepInput &input) {
  if (Error error = check(input.task.text, input.task.slots, input.options))
    return error;
  return launchClient(client, [&](JsonWriter &json) {
    json.key("text").string(input.task.command.text);
    writeValues(json.key("values"), input.task.command.values);
  });
}

Expected<std::string> httpProgram(const ExecutorOptions &) { return loadableClientPath(client); }

} // namespace

constexpr Executor httpExecutor = {"http", prepareHttp, httpProgram, check};

} // namespace dialc
