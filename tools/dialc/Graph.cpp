#include "Emit/Drawing.h"
#include "Files/Output.h"
#include "InputFlags.h"

namespace dialc {

Expected<Exit> runGraph(const Invocation &invocation) {
  enum class Form : uint8_t { Dot, Mermaid };
  cl::opt<Form> form(
      "format", cl::desc("What to draw it for"), shown(),
      cl::values(clEnumValN(Form::Dot, "dot", "Graphviz (default)"),
                 clEnumValN(Form::Mermaid, "mermaid", "Markdown, as in a pull request")));
  InputFlags input(InputFlags::Takes::OneFile);
  input.markdownKind = InputKind::Markdown;
  OutputFlag output;
  if (Error error = input.parse(invocation, &output))
    return error;
  Expected<Compilation> compilation = input.compileOnlyFile();
  if (!compilation)
    return compilation.takeError();
  Exit exit = input.report(*compilation) ? Exit::Faults : Exit::Success;
  if (compilation->graphs.empty())
    return exit;
  auto write = [&](raw_ostream &out) {
    std::unique_ptr<Canvas> canvas = (form == Form::Dot ? makeDotCanvas : makeMermaidCanvas)(out);
    draw(*canvas, compilation->graphs, compilation->diagnostics);
    if (std::string warning = canvas->warning(); !warning.empty())
      printWarning(warning);
  };
  return exitAfter(writeOutput(output, write), exit);
}

} // namespace dialc
