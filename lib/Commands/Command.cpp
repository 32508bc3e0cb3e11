#include "Commands/Command.h"

#include "Commands/Http/Http.h"
#include "Commands/Python/Python.h"
#include "Commands/Shell/Shell.h"
#include "Commands/Sql/Sql.h"

namespace dialc {

CommandFacts inspectCommand(Env env, StringRef text, ArrayRef<Slot> slots) {
  switch (env) {
  case Env::Shell:
    return inspectShell(text, slots);
  case Env::Python:
    return inspectPython(lexPython(text, slots));
  case Env::Sql:
    return inspectSql(text, slots);
  case Env::Http:
    return inspectHttp(text, slots);
  case Env::Other:
    break;
  }
  return {};
}

Expected<BoundCommand> bindCommand(Env env, StringRef text, ArrayRef<Slot> slots,
                                   ArrayRef<std::string> values) {
  assert(slots.size() == values.size());
  // A check reports this too, but only if it knows that the host has the value.
  for (const Slot &slot : slots)
    if (StringRef before = text.take_front(slot.range.begin);
        endsWith(before, "$") && !endsWith(before, "\\$"))
      return failure("'$" + text.slice(slot.range.begin, slot.range.end) +
                     "' may mean the value, or a dollar sign and the value");
  switch (env) {
  case Env::Shell:
    return bindShell(text, slots, values);
  case Env::Python:
    return bindPython(text, slots, values);
  case Env::Http:
    return bindHttp(text, slots, values);
  // SqlStep::bind does the rest, since it needs the context and the rows of other queries too.
  case Env::Sql:
  case Env::Other:
    break;
  }
  return BoundCommand{text.str()};
}

} // namespace dialc
