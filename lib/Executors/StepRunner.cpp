#include "Executors/StepRunner.h"

#include "IR/ContextKeys.h"
#include "Schema/Vocabulary.h"

#include "llvm/Support/MemoryBuffer.h"

#include <filesystem>
#include <fstream>
#include <sys/stat.h>
#include <unistd.h>

namespace dialc {

void StepRunner::removeScratch() {
  std::error_code ignored;
  if (std::exchange(fileCount, 0) > 0)
    std::filesystem::remove_all(scratch, ignored);
}

Expected<std::string> StepRunner::writeFile(StringRef name, StringRef content) {
  if (fileCount == 0 && ::mkdir(scratch.c_str(), 0700) != 0)
    return failure("cannot make a temporary folder: " + std::generic_category().message(errno));
  std::string path = (scratch + "/" + Twine(++fileCount) + "-" + name).str();
  std::ofstream file(path, std::ios::binary);
  file << std::string_view(content);
  file.close();
  if (!file)
    return failure("cannot write '" + path + "': " + std::generic_category().message(errno));
  return path;
}

Error StepRunner::updateEnvironment() {
  if (contextVersion == context.version())
    return Error::success();
  Expected<std::string> file = writeFile("context.json", context.asJson() + "\n");
  if (!file)
    return file.takeError();
  contextFile.reset(new std::string(*file), [](const std::string *path) {
    ::unlink(path->c_str());
    delete path;
  });
  contextVersion = context.version();
  variables = context.variables();
  environment = {"DIALC_CONTEXT=" + *file};
  for (const auto &[name, value] : variables)
    if (value)
      environment.push_back(name + "=" + *value);
  for (char **inherited = environ; *inherited; ++inherited)
    if (StringRef name = StringRef(*inherited).split('=').first;
        name != "DIALC_CONTEXT" && !variables.contains(name.str()))
      environment.emplace_back(*inherited);
  return Error::success();
}

Error StepRunner::checkVariables(StringRef text, const Executor &executor) const {
  std::string problem;
  forEachVariable(text, [&](StringRef name) {
    StringRef before = text.take_front(name.data() - text.data());
    if (!problem.empty() || !(before.endswith("$") || before.endswith("${")))
      return;
    auto variable = variables.find(name.str());
    if (!executor.seesVariables)
      problem = "nothing would expand $" + name.str() + " here; " +
                executor.howToUse(name.drop_front(StringRef("DIAL_").size()));
    else if (variable != variables.end() && !variable->second)
      problem = "the value of $" + name.str() +
                " does not fit in a variable; read it from the file $DIALC_CONTEXT";
  });
  return problem.empty() ? Error::success() : failure(problem);
}

Expected<int> StepRunner::start(const StepTask &task, Process::OnOutput onOutput) {
  NodeId step = task.node;
  const std::string &directory = task.directory;
  if (Error error = updateEnvironment())
    return error;
  Running added{std::make_unique<Process>(loop, std::move(onOutput)), {}, contextFile};
  auto writeOwnFile = [&](StringRef name, StringRef content) {
    Expected<std::string> path = writeFile(name, content);
    if (path)
      added.files[name] = *path;
    return path;
  };
  const Item &item = *graph[step].item;
  StepInput input{graph, task, task.command.text, options, context, writeOwnFile};
  const Executor &executor = *executorFor(valueOrDefault(item, "env"), options);
  if (Error error = checkVariables(input.text, executor))
    return error;
  Expected<Launch> launch = executor.prepare(input);
  if (!launch)
    return launch.takeError();

  std::string workingFolder = "PWD=" + directory;
  std::vector<std::string> bound;
  for (const BoundValue &value : task.command.values)
    bound.push_back(value.name + "=" + textOfJson(value.json));
  std::vector<char *> pointers;
  for (std::string &variable : bound)
    pointers.push_back(variable.data());
  for (std::string &variable : environment)
    if (directory.empty() || !StringRef(variable).startswith("PWD="))
      pointers.push_back(variable.data());
  pointers.push_back(directory.empty() ? nullptr : workingFolder.data());
  pointers.push_back(nullptr);
  if (Error error = added.process->start(*launch, pointers.data(), directory, timeout))
    return error;
  return running.emplace(step, std::move(added)).first->second.process->group();
}

Expected<int> StepRunner::startCommand(NodeId node, const std::string &command, StringRef input,
                                       Process::OnOutput onOutput) {
  Running added{std::make_unique<Process>(loop, std::move(onOutput))};
  std::string &file = added.files["input"];
  if (Error error = writeFile("input", input).moveInto(file))
    return error;
  if (Error error = added.process->start({{"bash", "-c", command}, file}, environ, "", timeout))
    return error;
  return running.emplace(node, std::move(added)).first->second.process->group();
}

std::vector<std::pair<NodeId, StepResult>> StepRunner::takeFinished() {
  std::vector<std::pair<NodeId, StepResult>> finished;
  for (auto &[step, each] : running) {
    if (!each.process->result)
      continue;
    StepResult &result = finished.emplace_back(step, std::move(*each.process->result)).second;
    if (auto file = each.files.find(directoryFileName);
        file != each.files.end() && result.succeeded())
      if (auto text = llvm::MemoryBuffer::getFile(file->second))
        result.directory = (*text)->getBuffer();
    for (const auto &[name, path] : each.files)
      ::unlink(path.c_str());
    lingering.push_back(std::move(each.process));
  }
  std::erase_if(lingering, [](const auto &process) { return !process->hasOpenPipe(); });
  for (const auto &[step, result] : finished)
    running.erase(step);
  return finished;
}

void StepRunner::pauseOutput(bool pause) {
  for (auto &[step, each] : running)
    each.process->pauseOutput(pause);
}

void StepRunner::stopAll(StringRef reason) {
  for (auto &[step, each] : running)
    each.process->stop(reason);
}

} // namespace dialc
