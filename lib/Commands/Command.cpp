#include "Commands/Command.h"

namespace dialc {

CommandFacts inspectCommand(Env env, StringRef /*text*/, ArrayRef<Slot> /*slots*/) {
  switch (env) {
  case Env::Shell:

  case Env::Python:

  case Env::Sql:

  case Env::Http:

  case Env::Other:
    break;
  }
  return {};
}

Expected<BoundCommand> bindCommand(Env env, StringRef text, ArrayRef<Slot> slots,
                                   ArrayRef<std::string> /*values*/) {
  if (!slots.empty() && env != Env::Other)
    return failure("a value cannot be bound in this env");
  return BoundCommand{text.str()};
}

} // namespace dialc
