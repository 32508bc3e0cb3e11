#include "Executors/StepRunner.h"

#include "Commands/Sql/Binding.h"
#include "IR/ContextKeys.h"

#include "llvm/Support/MemoryBuffer.h"

#include <fcntl.h>

namespace dialc {
namespace {

/// Two pipes and the input.
constexpr size_t descriptorsOfStep = 5;
/// The gate's two ends, and the files that SQLite opens as it syncs.
constexpr size_t descriptorsOfGate = 4;

Error requireDescriptors(size_t count) {
  if (hasFreeDescriptors(count))
    return Error::success();
  return failure("too few files may be open for a run; raise the limit with 'ulimit -n'");
}

} // namespace

Error checkDescriptorsForLoop() {
  // Seven for libuv, and five for the state file, the trace and the output.
  return requireDescriptors(12);
}

Error checkDescriptorsForStep(bool hasGate) {
  // The scratch folder's pipe, libuv's spare descriptor and the terminal stay open once used.
  constexpr size_t openedOnce = 3;
  return requireDescriptors(openedOnce + descriptorsOfStep + (hasGate ? descriptorsOfGate : 0));
}

bool StepRunner::hasDescriptorsForStep() const {
  return running.empty() || hasFreeDescriptors(descriptorsOfStep + descriptorsOfGate);
}

void StepRunner::removeScratch() {
  contextVersion.reset();
  contextFile.reset();
  scratch.remove();
}

Error StepRunner::updateEnvironment() {
  if (contextVersion == context.version())
    return Error::success();
  if (Error error = scratch.write("context.json", context.asJson() + "\n").moveInto(contextFile))
    return error;
  contextVersion = context.version();
  environment = Environment::unattended();
  environment.set("DIALC_CONTEXT", *contextFile);
  for (const auto &[name, value] : context.variables())
    value ? environment.set(name, *value) : environment.unset(name);
  return Error::success();
}

Error StepRunner::start(const StepTask &task, Process::OnOutput onOutput, Gate gate) {
  if (Error error = updateEnvironment())
    return error;
  const Executor &executor = *executorFor(writtenEnvOf(graph[task.node]), options);
  Expected<Launch> prepared = executor.prepare({graph, task, options, context});
  if (!prepared)
    return prepared.takeError();
  // A variable that the step names is set even if the others have left no room for it.
  forEachVariable(task.text, [&](StringRef name) {
    const Context::Entry *entry = context.findVariable(name);
    if (auto text = entry ? Context::variableText(name, entry->value) : std::nullopt)
      prepared->variables.set(name, *text);
  });
  Running added{std::make_unique<Process>(loop, std::move(onOutput), timeout)};
  if (task.command.handsOnDirectory) {
    if (Error error = scratch.write("directory", "").moveInto(added.directoryFile))
      return error;
    prepared->variables.set(directoryFileVariable, *added.directoryFile);
  }
  if (task.sql) {
    if (Error error = scratch.write("rows", "").moveInto(added.rowsFile))
      return error;
    prepared->variables.set(rowsFileVariable, *added.rowsFile);
  }
  if (!task.directory.empty())
    prepared->variables.set("PWD", task.directory);
  return launch(task.node, std::move(*prepared), {.directory = task.directory, .gate = gate},
                std::move(added));
}

Error StepRunner::startCommand(NodeId node, StringRef command, StringRef input,
                               Process::OnOutput onOutput, Gate gate) {
  if (Error error = updateEnvironment())
    return error;
  return launch(node, {.arguments = {"bash", "-c", command.str()}, .input = input.str()},
                {.gate = gate}, {std::make_unique<Process>(loop, std::move(onOutput), timeout)});
}

Error StepRunner::launch(NodeId node, Launch launch, Spawn request, Running added) {
  added.files.push_back(contextFile);
  request.arguments = std::move(launch.arguments);
  if (launch.script) {
    if (Error error =
            scratch.write(launch.scriptName, *launch.script).moveInto(added.files.emplace_back()))
      return error;
    request.arguments.push_back(*added.files.back());
  }
  Descriptor input;
  if (launch.input) {
    // The file may hold a password, so it has a name only until it is open.
    Expected<ScratchFile> file = scratch.write("input", *launch.input);
    if (!file)
      return file.takeError();
    input = Descriptor(::open((*file)->c_str(), O_RDONLY | O_CLOEXEC));
    if (input.get() < 0)
      return failure("cannot open the step's input: " + std::generic_category().message(errno));
  }
  std::vector<char *> pointers = environment.pointers(launch.variables);
  request.environment = pointers.data();
  request.streams[0] = input.get();
  if (Error error = added.process->start(std::move(request), launch.hasFilters))
    return error;
  running.emplace(node, std::move(added));
  return Error::success();
}

std::vector<std::pair<NodeId, StepResult>> StepRunner::takeFinished() {
  std::vector<std::pair<NodeId, StepResult>> finished;
  for (auto &[step, each] : running) {
    if (!each.process->result)
      continue;
    StepResult &result = finished.emplace_back(step, std::move(*each.process->result)).second;
    auto take = [&](const ScratchFile &file, std::string &text, StringRef what) {
      if (!file || !result.succeeded())
        return;
      if (auto buffer = llvm::MemoryBuffer::getFile(*file))
        text = (*buffer)->getBuffer();
      else
        result.problem = "cannot tell " + what.str() + ": " + buffer.getError().message();
    };
    take(each.directoryFile, result.directory, "which directory it ended in");
    take(each.rowsFile, result.rows, "which rows it found");
  }
  for (const auto &[step, result] : finished)
    running.erase(step);
  return finished;
}

void StepRunner::pauseOutput(bool pause) {
  for (auto &[step, each] : running)
    each.process->pauseOutput(pause);
}

void StepRunner::stop(NodeId node, StringRef reason) {
  if (auto found = running.find(node); found != running.end())
    found->second.process->stop(reason);
}

} // namespace dialc
