#include "Command.h"
#include "Files/Output.h"
#include "Report/Explanation.h"

namespace dialc {

Expected<Exit> runExplain(const Invocation &invocation) {
  enum class Form : uint8_t { Text, Markdown, Json };
  cl::opt<std::string> name(cl::Positional, cl::desc("[CODE]"), shown());
  cl::opt<Form> form("format", cl::desc("How to print it"), shown(),
                     cl::values(clEnumValN(Form::Text, "text", "For a terminal (default)"),
                                clEnumValN(Form::Markdown, "markdown", "As in the manual"),
                                clEnumValN(Form::Json, "json", "For programs")));
  OutputFlag output;
  if (Error error = invocation.parse())
    return error;

  ArrayRef<CodeInfo> codes = allCodes();
  if (!name.empty()) {
    Expected<Code> code = parseCode(StringRef(name).trim("[]"));
    if (!code)
      return code.takeError();
    codes = infoOf(*code);
  }
  return exitAfter(writeOutput(output, [&](raw_ostream &out) {
    if (form == Form::Markdown)
      writeCodesAsMarkdown(out, codes);
    else if (form == Form::Json)
      writeCodesAsJson(out, codes);
    else if (name.empty())
      writeCodeList(out, codes);
    else
      writeExplanation(out, codes.front());
  }));
}

} // namespace dialc
