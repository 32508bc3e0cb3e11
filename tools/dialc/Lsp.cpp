#include "Command.h"
#include "Files/Output.h"
#include "Files/SchemaFile.h"
#include "Lsp/Protocol/Server.h"

#include <unistd.h>

namespace dialc {

Expected<Exit> runLsp(const Invocation &invocation) {
  cl::opt<std::string> configPath("config", cl::value_desc("FILE"), shown(),
                                  cl::desc("Use FILE in place of each document's .dialc.toml"));
  cl::opt<bool> noConfig("no-config", shown(), cl::desc("Read no .dialc.toml"));
  cl::list<std::string> actions("actions", cl::value_desc("FILE"), shown(),
                                cl::desc("Add the host's actions from FILE (may repeat)"));
  cl::opt<std::string> schemaPath("schema", cl::value_desc("FILE"), shown(),
                                  cl::desc("Judge envelopes by this XSD, as check does"));
  cl::opt<bool> stdio("stdio", shown(), cl::desc("Changes nothing; some editors pass it"));
  cl::opt<std::string> editor("clientProcessId", cl::value_desc("PID"), shown(),
                              cl::desc("Changes nothing; some editors pass it"));
  if (Error error = invocation.parse())
    return error;
  if (noConfig && !configPath.empty())
    return failure("--config and --no-config contradict each other");
  if (configPath == "-" || llvm::is_contained(actions, "-"))
    return failure("standard input is the editor's, so name a file");

  std::unique_ptr<XmlSchema> schema;
  if (schemaPath.getNumOccurrences() > 0)
    if (Error error = loadSchema(schemaPath).moveInto(schema))
      return error;
  lsp::WorkspaceOptions options{.actionPaths = {actions.begin(), actions.end()},
                                .schema = schema.get()};
  if (noConfig || !configPath.empty())
    options.configPath = configPath;
  bool wasShutDown = false;
  Error error = streamOutput("-", [&](raw_ostream &out) {
    return lsp::serve(STDIN_FILENO, out, options).moveInto(wasShutDown);
  });
  return exitAfter(std::move(error), wasShutDown ? Exit::Success : Exit::Faults);
}

} // namespace dialc
