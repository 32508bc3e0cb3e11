#include "Command.h"
#include "Executors/Sqlite.h"
#include "Files/Output.h"

#include "llvm/Support/MemoryBuffer.h"

namespace dialc {

Expected<Exit> runSqliteStep(const Invocation &invocation) {
  const char *contextPath = std::getenv("DIALC_CONTEXT");
  if (invocation.arguments.size() != 2 || !contextPath)
    return failure("only 'dialc run' starts this command");
  auto script = llvm::MemoryBuffer::getFile(invocation.arguments[1]);
  auto context = llvm::MemoryBuffer::getFile(contextPath);
  if (!script || !context)
    return failure("the step's files are gone");
  Error error = writeOutputOrFail("-", [&](raw_ostream &out) {
    return runSqlite(invocation.arguments[0], (*script)->getBuffer(), (*context)->getBuffer(), out);
  });
  if (!error)
    return Exit::Success;
  llvm::errs() << "SQLite: " + llvm::toString(std::move(error)) + "\n";
  return Exit::Faults;
}

} // namespace dialc
