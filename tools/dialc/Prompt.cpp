#include "Host/Prompt.h"
#include "Basic/JsonWriter.h"
#include "ConfigFlags.h"
#include "Files/Output.h"
#include "McpFlags.h"
#include "Store/Journal.h"

#include "llvm/Support/FileSystem.h"

namespace dialc {

Expected<Exit> runPrompt(const Invocation &invocation) {
  ConfigFlags configFlags;
  McpFlags mcp;
  cl::list<std::string> sets("set", cl::value_desc("KEY=VALUE"), shown(),
                             cl::desc("Add a context key (may repeat)"));
  cl::opt<std::string> statePath("state", cl::value_desc("FILE"), shown(),
                                 cl::desc("Add the context and the last results in FILE"));
  cl::opt<std::string> session("session", cl::value_desc("NAME"), shown(),
                               cl::desc("With --state, the conversation, as 'run' was told"));
  cl::opt<std::string> envelopeSession(
      "envelope-session", cl::value_desc("NAME"), shown(),
      cl::desc("With --state, the 'session' attribute of the turns, if they have one"));
  cl::opt<bool> conversation(
      "conversation", shown(),
      cl::desc("Teach the model to look in one reply, and decide in the next"));
  OutputFlag output;
  if (Error error = invocation.parse())
    return error;
  if (statePath.empty() && !(session.empty() && envelopeSession.empty()))
    return failure("--session and --envelope-session go with --state");

  Config config;
  if (Error error = configFlags.load(config))
    return error;
  if (llvm::sys::fs::equivalent(statePath, output) || configFlags.hasRead(output))
    return failure(quote(output) + " is an input, and would be overwritten");
  if (Error error = mcp.addActions(config))
    return error;

  SessionState state;
  if (!statePath.empty())
    if (Error error = readSession(statePath, {session, envelopeSession}).moveInto(state))
      return error;
  for (StringRef flag : sets) {
    auto parts = splitAssignment(flag, "--set " + quote(flag));
    if (!parts)
      return parts.takeError();
    state.context.set(parts->first, {jsonString(parts->second)});
  }
  std::string prompt = promptFor(config.host.get(), {state.context.asJson(), state.lastResults},
                                 conversation ? PromptUse::Conversation : PromptUse::Turn);
  return exitAfter(writeOutput(output, [&](raw_ostream &out) { out << prompt; }));
}

} // namespace dialc
