#include "Client.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

using namespace dialc;

namespace {

Error run() {
  auto input = llvm::MemoryBuffer::getSTDIN();
  JsonValue root;
  if (!input || readJson((*input)->getBuffer(), 4, root, nullptr, maxJsonDepth + 4) ||
      !root.isObject())
    return failure("only 'dialc run' starts this program");
  return runClient(root, llvm::outs());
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
