#include "Api/ShellDirectory.h"

#include "Commands/Shell/Parse/Quoting.h"
#include "Syntax/TextValue.h"

namespace dialc::api {
namespace {

constexpr StringRef reportStart = "[dialc: now in ";

bool hasFollower(const Graph &graph, NodeId step) {
  return llvm::any_of(graph.yieldsOf(step), [&](const Yield &yield) {
    return yield.when.side == Side::Positive && graph[yield.event].isObserved();
  });
}

} // namespace

bool reportsDirectory(const Session &session, NodeId node) {
  const Graph &graph = session.record().graph;
  if (graph[node].kind != Tag::Step || graph[node].env != Env::Shell || !hasFollower(graph, node))
    return false;
  // The step may have started before a `resume`, so it is bound again. Any values will do.
  std::vector<Slot> slots = session.binder().slotsOf(node);
  Expected<BoundCommand> command = bindCommand(Env::Shell, textValue(*graph[node].item), slots,
                                               std::vector<std::string>(slots.size(), "1"));
  return !llvm::errorToBool(command.takeError()) && command->handsOnDirectory;
}

std::string scriptWithDirectories(const Session &session, const StepTask &task) {
  std::string script = task.command.text;
  // A relative one came from the host, which alone knows where it starts.
  if (startsWith(task.directory, "/"))
    script = "cd " + shellQuote(task.directory) + " || exit; " + script;
  if (reportsDirectory(session, task.node))
    script += "\n\n(exit $?) || exit; printf '" + reportStart.str() + R"(%s]\n' "$PWD")";
  return script;
}

std::optional<StringRef> takeDirectoryReport(StringRef &output) {
  auto [before, directory] = output.rtrim().rsplit(reportStart);
  if (!directory.consume_back("]"))
    return std::nullopt;
  output = before;
  return directory;
}

} // namespace dialc::api
