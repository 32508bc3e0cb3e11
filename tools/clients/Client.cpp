#include "Client.h"

#include "Syntax/Json.h"

#include "llvm/Support/MemoryBuffer.h"

using namespace dialc;

namespace {

Error run() {
  auto input = llvm::MemoryBuffer::getSTDIN();
  JsonValue root;
  if (!input || readJson((*input)->getBuffer(), 2, root, nullptr, maxJsonDepth + 4) ||
      !root.find("values"))
    return failure("only 'dialc run' starts this program");
  ClientJob job{{root.stringAt("text").str()}, root.stringAt("database").str()};
  for (const JsonValue &value : root.find("values")->members)
    job.command.values.push_back({value.key.str(), value.written.str()});
  return runClient(job, llvm::outs());
}

} // namespace

int main() {
  Error error = run();
  llvm::outs().flush();
  if (!error)
    return 0;
  llvm::errs() << clientName + ": " + StringRef(llvm::toString(std::move(error))).rtrim() + "\n";
  return 1;
}
