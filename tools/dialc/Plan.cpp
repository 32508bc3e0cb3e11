#include "Emit/Plan.h"
#include "Files/Output.h"
#include "InputFlags.h"

namespace dialc {

Expected<Exit> runPlan(const Invocation &invocation) {
  enum class Form : uint8_t { Json, Text };
  cl::opt<Form> form("format", cl::desc("How to print it"), shown(),
                     cl::values(clEnumValN(Form::Json, "json", "For a host (default)"),
                                clEnumValN(Form::Text, "text", "Stage by stage")));
  InputFlags input(InputFlags::Takes::OneFile);
  OutputFlag output;
  JobsFlag jobs("Changes nothing, since one file takes one thread");
  if (Error error = input.parse(invocation, &output))
    return error;
  Expected<Compilation> compilation = input.compileOnlyFile();
  if (!compilation)
    return compilation.takeError();
  std::optional<ValidTurn> turn = ValidTurn::of(*compilation);
  if (input.report(*compilation) || !turn)
    return Exit::Faults;
  return exitAfter(writeOutput(output, [&](raw_ostream &out) {
    if (form == Form::Text)
      return writePlanText(out, *turn);
    JsonWriter json(out);
    writePlan(json, *turn, Lines::OneForEachNode);
    out << '\n';
  }));
}

} // namespace dialc
