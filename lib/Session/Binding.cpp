// How values reach a session's steps.
#include "Basic/Text.h"
#include "Commands/Slots.h"
#include "IR/ContextKeys.h"
#include "IR/Payload.h"
#include "Session/Session.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

/// Whether the text expands the variable at `name` with no default, and does not set it itself.
bool needsVariable(StringRef text, StringRef name) {
  StringRef before = text.take_front(name.data() - text.data());
  StringRef after = text.drop_front(before.size() + name.size());
  after.consume_front(":");
  bool hasDefault = !after.empty() && StringRef("-=+").contains(after.front());
  return ((endsWith(before, "$") && !endsWith(before, "\\$")) ||
          (endsWith(before, "${") && !hasDefault)) &&
         !before.contains((name + "=").str());
}

} // namespace

SmallVector<ValueReference, 2> Session::referencesOf(NodeId step, StringRef text) const {
  SmallVector<ValueReference, 2> references = values.names.referencesIn(step, text);
  llvm::erase_if(references, [&](const ValueReference &reference) {
    return (reference.mayBeText || options.literalBraces) && !values.isKnown(reference);
  });
  return references;
}

std::vector<StringRef> Session::unsetVariables(NodeId step, StringRef text) const {
  std::vector<StringRef> names;
  forEachVariable(text, [&](StringRef name) {
    if (!options.variables.contains(std::string_view(name)) && !values.context.findVariable(name) &&
        needsVariable(text, name))
      names.push_back(name);
  });
  if (names.empty() || graph[step].env != Env::Shell)
    return names;
  // The parser knows of those that the script sets or tests; the search above also finds those
  // that it quotes for another shell.
  CommandFacts facts = inspectCommand(Env::Shell, text, slotsOf(step));
  std::vector<VariableUse> required = facts.requiredVariables();
  std::erase_if(names, [&](StringRef name) {
    auto hasName = [&](const VariableUse &use) { return use.name == name; };
    return llvm::any_of(facts.variables, hasName) && llvm::none_of(required, hasName);
  });
  return names;
}

bool Session::hasOwnExecutor(NodeId step) const {
  return options.ownEnvs.contains(std::string_view(writtenEnvOf(graph[step]))) ||
         options.ownEnvs.contains(std::string_view(graph.envName(step)));
}

Error Session::checkValues() const {
  std::set<std::string, std::less<>> variables;
  for (NodeId act : graph.outer().nodes)
    if (!graph[act].contextKey().empty())
      variables.insert(variableFor(graph[act].contextKey()));
  for (NodeId step : graph.allSteps()) {
    if (!scheduler.mayStillRun(step))
      continue;
    std::string text = textValue(*graph[step].item);
    auto unset = [&](const Twine &name) {
      return failure(graph.describe(step) + " uses " + name + ", which nothing sets");
    };
    for (const ValueReference &reference : referencesOf(step, text))
      if (!values.isKnown(reference))
        return unset("{{" + reference.path + "}}");
    for (StringRef name : unsetVariables(step, text))
      if (!variables.contains(std::string_view(name)))
        return unset("$" + name);
    // Without the secret, a default would take its place.
    for (const auto &[key, given] : hostValues)
      if (given.json.empty() && !values.context.find(key) && usesKey(step, key))
        return failure(graph.describe(step) + " uses " + quote(key) +
                       ", which was a secret of an earlier run");
  }
  return Error::success();
}

/// An unset variable would be empty, and turn `rm -r "$DIAL_DIR/"` into another command.
Error Session::checkVariables(NodeId step, StringRef text) const {
  if (std::vector<StringRef> unset = unsetVariables(step, text); !unset.empty())
    return failure("$" + unset.front() + " has no value: nothing has set its key");
  std::string problem;
  forEachVariable(text, [&](StringRef name) {
    const Context::Entry *entry = values.context.findVariable(name);
    if (entry && entry->value.flaw != Flaw::None)
      problem = ("the value of $" + name + " " + describe(entry->value.flaw)).str();
  });
  return problem.empty() ? Error::success() : failure(problem);
}

/// The directory that a `cd` has set, of those steps whose events started this one.
Expected<std::string> Session::directoryFor(NodeId step) const {
  std::string directory;
  for (const Observe &observe : graph.observesOf(step)) {
    auto earlier = directories.find(scheduler.firedBy(observe.event));
    if (earlier == directories.end() || earlier->second.empty())
      continue;
    if (!directory.empty() && directory != earlier->second)
      return failure("it would inherit two different directories, '" + directory + "' and '" +
                     earlier->second + "'");
    directory = earlier->second;
  }
  return directory;
}

std::vector<Slot> Session::slotsOf(NodeId step) const {
  std::string text = textValue(*graph[step].item);
  std::vector<Slot> slots;
  for (const ValueReference &reference : referencesOf(step, text))
    slots.push_back({reference.range, values.names.isNumber(reference)});
  return slots;
}

std::vector<NamedValue> Session::preview(NodeId step) const {
  std::vector<NamedValue> shown;
  std::set<std::string> paths, variables;
  auto add = [&](const std::string &name, const Value &value) {
    if (value.flaw != Flaw::Pretended)
      shown.push_back({name, options.secrets.maskJson(value.json)});
  };
  forEachText(graph[step], [&](StringRef text) {
    for (const ValueReference &reference : referencesOf(step, text))
      if (Value value; paths.insert(reference.path.str()).second &&
                       !llvm::errorToBool(values.lookUp(reference).moveInto(value)))
        add(("{{" + reference.path + "}}").str(), value);
    forEachVariable(text, [&](StringRef name) {
      if (const Context::Entry *entry = values.context.findVariable(name);
          entry && variables.insert(name.str()).second)
        add("$" + name.str(), entry->value);
    });
  });
  return shown;
}

Expected<NamedValue> Session::exactValue(const ValueReference &reference,
                                         size_t &filledBytes) const {
  Expected<Value> value = values.lookUp(reference);
  if (!value)
    return value.takeError();
  if (value->flaw != Flaw::None)
    return failure("{{" + reference.path + "}} " + describe(value->flaw));
  if (filledBytes += value->json.size(); filledBytes > maxFilledBytes)
    return failure("its values come to more than " + Twine(maxFilledBytes >> 20) + " MiB");
  return NamedValue{reference.path.str(), std::move(value->json)};
}

Error Session::bindPayloads(StepTask &task) {
  size_t filledBytes = 0;
  for (const Item &child : graph[task.node].item->children()) {
    if (child.tag != Tag::Payload)
      continue;
    std::string json = payloadAsJson(child);
    for (const ValueReference &reference : values.names.referencesIn(task.node, json))
      if (values.isKnown(reference))
        if (Error error = exactValue(reference, filledBytes).moveInto(task.values.emplace_back()))
          return error;
    task.payloads.push_back(values.fillJson(task.node, json).json);
  }
  return Error::success();
}

Expected<StepTask> Session::bind(NodeId step) {
  StepTask task{.node = step, .text = textValue(*graph[step].item), .slots = slotsOf(step)};
  if (options.dryRun)
    return task;
  if (Error error = directoryFor(step).moveInto(task.directory))
    return error;
  if (Error error = checkVariables(step, task.text))
    return error;

  StringRef text = task.text;
  std::vector<std::string> jsons;
  size_t copied = 0;
  size_t filledBytes = 0;
  for (const ValueReference &reference : referencesOf(step, text)) {
    if (Error error = exactValue(reference, filledBytes).moveInto(task.values.emplace_back()))
      return error;
    jsons.push_back(task.values.back().json);
    task.filled
        .append(text.slice(std::exchange(copied, reference.range.end), reference.range.begin))
        .append(valueText(jsons.back()));
  }
  task.filled += text.drop_front(copied);
  if (Error error = bindPayloads(task))
    return error;

  if (std::optional<Call> call = callOf(graph, step)) {
    if (Error error = filledArguments(step, *call).moveInto(task.arguments))
      return error;
    if (std::optional<ActionRecord> fault = findFault(step, task.arguments))
      return failure(fault->hint);
  }
  if (Error error =
          bindCommand(hasOwnExecutor(step) ? Env::Other : graph[step].env, text, task.slots, jsons)
              .moveInto(task.command))
    return error;
  return task;
}

} // namespace dialc
