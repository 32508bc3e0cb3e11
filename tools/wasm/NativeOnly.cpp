// The parts of the command line that start a process or load a library, and so are refused.
#include "Executors/Linters.h"
#include "Files/SchemaFile.h"
#include "McpFlags.h"
#include "Store/Journal.h"

namespace dialc {
namespace {

Error needsNative(StringRef what) {
  return failure(what + " needs the native dialc; this is the WebAssembly one from npm");
}

} // namespace

Expected<Exit> runRun(const Invocation &) { return needsNative("'dialc run'"); }

Expected<Exit> runActions(const Invocation &) { return needsNative("'dialc actions'"); }

Error addLinter(StringRef, Linting &) { return needsNative("--lint"); }

Error runLinters(Linting &, unsigned) { return needsNative("--lint"); }

Expected<std::unique_ptr<XmlSchema>> loadSchema(StringRef) { return needsNative("--schema"); }

Expected<SessionState> readSession(StringRef, const SessionName &) {
  return needsNative("--state");
}

Error McpFlags::addActions(Config &) const {
  return specifications.empty() ? Error::success() : needsNative("--mcp");
}

} // namespace dialc
