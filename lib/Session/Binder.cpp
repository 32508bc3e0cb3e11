#include "Session/Binder.h"

#include "Basic/Text.h"
#include "Commands/Slots.h"
#include "Commands/Sql/Binding.h"
#include "IR/ContextKeys.h"
#include "IR/Payload.h"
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

SmallVector<ValueReference, 2> Binder::referencesOf(NodeId step, StringRef text,
                                                    const Item *element) const {
  SmallVector<ValueReference, 2> references = element
                                                  ? values.names.referencesIn(step, *element, text)
                                                  : values.names.referencesIn(step, text);
  llvm::erase_if(references, [&](const ValueReference &reference) {
    return (reference.mayBeText || options.literalBraces) && !values.isKnown(reference);
  });
  return references;
}

std::vector<StringRef> Binder::unsetVariables(NodeId step, StringRef text) const {
  std::vector<StringRef> names;
  forEachVariable(text, [&](StringRef name) {
    if (!options.environment.contains(std::string_view(name)) &&
        !values.context.findVariable(name) && needsVariable(text, name))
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

bool Binder::hasOwnExecutor(NodeId step) const {
  return options.ownEnvs.contains(std::string_view(writtenEnvOf(graph[step]))) ||
         options.ownEnvs.contains(std::string_view(graph.envName(step)));
}

std::string Binder::findUnsetValue(NodeId step) const {
  if (!turnVariables) {
    turnVariables.emplace();
    for (NodeId act : graph.outer().nodes)
      if (!graph[act].contextKey().empty())
        turnVariables->insert(variableFor(graph[act].contextKey()));
  }
  std::string text = textValue(*graph[step].item);
  for (const ValueReference &reference : referencesOf(step, text, graph[step].item))
    if (!values.isKnown(reference))
      return "{{" + reference.path.str() + "}}";
  for (StringRef name : unsetVariables(step, text))
    if (!turnVariables->contains(std::string_view(name)))
      return "$" + name.str();
  return "";
}

bool Binder::usesKey(NodeId node, StringRef key) const {
  auto names = [&](const ValueReference &reference) {
    return membersAfterKey(reference.path, key).has_value();
  };
  for (const Item &payload : graph[node].item->children())
    if (std::string json = payload.tag == Tag::Payload ? textValue(payload) : "";
        llvm::any_of(values.names.referencesIn(node, json), names))
      return true;
  std::string variable = variableFor(key);
  std::string parameter = ":" + StringRef(variable).split('_').second.lower();
  std::string text = textValue(*graph[node].item);
  return text.contains(variable) ||
         (graph[node].env == Env::Sql && StringRef(text).contains_insensitive(parameter)) ||
         llvm::any_of(values.names.referencesIn(node, *graph[node].item, text), names);
}

bool Binder::isDestructive(NodeId step) const {
  if (graph[step].env == Env::Other)
    return isDestructiveCall(graph, step, {.host = options.host});
  return inspectCommand(graph[step].env, textValue(*graph[step].item), slotsOf(step))
      .destructive.has_value();
}

std::vector<Script> Binder::scriptsToCheck(NodeId block) const {
  std::vector<Script> scripts;
  std::vector<NodeId> steps = record.stepsToRun(block);
  // Python compiles all of a step before it runs any, so a lone step needs no check.
  if (steps.size() < 2)
    return scripts;
  for (NodeId step : steps) {
    if (graph[step].env != Env::Python || hasOwnExecutor(step))
      continue;
    std::vector<Slot> slots = slotsOf(step);
    std::vector<std::string> standIns(slots.size(), R"("1")");
    if (BoundCommand bound;
        !llvm::errorToBool(bindCommand(Env::Python, textValue(*graph[step].item), slots, standIns)
                               .moveInto(bound)))
      scripts.push_back({step, std::move(bound.text)});
  }
  return scripts;
}

void Binder::setDirectory(NodeId step, std::string directory) {
  if (directory.empty())
    directories.erase(step);
  else
    directories[step] = std::move(directory);
}

/// An unset variable would be empty, and turn `rm -r "$DIAL_DIR/"` into another command.
Error Binder::checkVariables(NodeId step, StringRef text) const {
  if (std::vector<StringRef> unset = unsetVariables(step, text); !unset.empty())
    return failure("$" + unset.front() + " has no value: nothing has set its key");
  std::string problem;
  forEachVariable(text, [&](StringRef name) {
    const Context::Entry *entry = values.context.findVariable(name);
    if (entry && entry->value.flaw != Flaw::None)
      problem = ("the value of $" + name + " " + describe(entry->value.flaw)).str();
    else if (entry && graph[step].env == Env::Python && isEmptyValue(entry->value.json) &&
             isDestructive(step))
      problem = "the value of $" + name.str() + " is empty, and the step is destructive";
    else if (StringRef before = text.take_front(name.data() - text.data());
             entry && (endsWith(before, "$") || endsWith(before, "${")) &&
             !Context::variableText(name, entry->value))
      problem = "the value of $" + name.str() +
                " does not fit in a variable; read it from the file $DIALC_CONTEXT";
  });
  return problem.empty() ? Error::success() : failure(problem);
}

Expected<std::string> Binder::directoryFor(NodeId step) const {
  std::string directory;
  for (const Observe &observe : graph.observesOf(step)) {
    auto earlier = directories.find(record.scheduler.firedBy(observe.event));
    if (earlier == directories.end())
      continue;
    if (!directory.empty() && directory != earlier->second)
      return failure("it would inherit two different directories, '" + directory + "' and '" +
                     earlier->second + "'");
    directory = earlier->second;
  }
  return directory;
}

std::vector<Slot> Binder::slotsOf(NodeId step) const {
  std::string text = textValue(*graph[step].item);
  std::vector<Slot> slots;
  for (const ValueReference &reference : referencesOf(step, text, graph[step].item))
    slots.push_back({reference.range, values.names.isNumber(reference)});
  return slots;
}

std::vector<NamedValue> Binder::preview(NodeId step, bool withOwnBlock) const {
  std::vector<NamedValue> shown;
  std::set<std::string> paths, variables;
  auto add = [&](const std::string &name, const Value &value) {
    if (value.flaw != Flaw::Pretended)
      shown.push_back({name, options.secrets.maskJson(value.json)});
  };
  forEachText(graph[step], [&](const Item &element, StringRef text) {
    for (const ValueReference &reference : referencesOf(step, text, &element))
      if (Value value;
          (withOwnBlock || !reference.node || graph.actOf(reference.node) != graph.actOf(step)) &&
          paths.insert(reference.path.str()).second &&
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

Expected<NamedValue> Binder::exactValue(const ValueReference &reference,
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

bool Binder::isLeftOpen(const ValueReference &reference) const {
  Value value;
  llvm::consumeError(values.lookUp(reference).moveInto(value));
  return options.dryRun &&
         (!options.bindsGivenValues || !values.isKnown(reference) || value.flaw == Flaw::Pretended);
}

bool Binder::hasValueLeftOpen(NodeId step) const {
  bool isOpen = !findUnsetValue(step).empty();
  forEachText(graph[step], [&](const Item &element, StringRef text) {
    for (const ValueReference &reference : referencesOf(step, text, &element))
      isOpen = isOpen || isLeftOpen(reference);
    forEachVariable(text, [&](StringRef name) {
      const Context::Entry *entry = values.context.findVariable(name);
      isOpen = isOpen || (entry && entry->value.flaw == Flaw::Pretended);
    });
  });
  return isOpen;
}

Error Binder::bindPayloads(StepTask &task) const {
  size_t payloadBytes = 0;
  size_t filledBytes = 0;
  for (const Item &child : graph[task.node].item->children()) {
    if (child.tag != Tag::Payload)
      continue;
    std::string json = payloadAsJson(child);
    for (const ValueReference &reference : values.names.referencesIn(task.node, json))
      if (values.isKnown(reference))
        if (Error error = exactValue(reference, filledBytes).moveInto(task.values.emplace_back()))
          return error;
    task.payloads.push_back(compactJson(values.fillJson(task.node, child, payloadBytes).json));
  }
  return Error::success();
}

Expected<StepTask> Binder::bind(NodeId step) const {
  StepTask task{.node = step, .text = textValue(*graph[step].item), .slots = slotsOf(step)};
  if (options.dryRun && (!options.bindsGivenValues || hasValueLeftOpen(step)))
    return task;
  task.contextVersion = values.context.pin();
  if (Error error = directoryFor(step).moveInto(task.directory))
    return error;
  if (Error error = checkVariables(step, task.text))
    return error;

  StringRef text = task.text;
  std::vector<std::string> jsons;
  size_t copied = 0;
  size_t filledBytes = 0;
  for (const ValueReference &reference : referencesOf(step, text, graph[step].item)) {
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

  if (callOf(graph, step)) {
    if (Error error = fillArguments(step).moveInto(task.arguments))
      return error;
    if (std::optional<ActionRecord> fault = findFault(step, task.arguments))
      return failure(fault->hint);
  }
  Env env = hasOwnExecutor(step) ? Env::Other : graph[step].env;
  if (Error error = bindCommand(env, text, task.slots, jsons).moveInto(task.command))
    return error;
  if (Error error = env == Env::Sql ? bindSql(task) : Error::success())
    return error;
  return task;
}

Error Binder::bindSql(StepTask &task) const {
  std::vector<SqlValue> given;
  for (const ValueReference &reference :
       referencesOf(task.node, task.text, graph[task.node].item)) {
    Value value = llvm::cantFail(values.lookUp(reference, true));
    given.push_back({std::move(value.json), std::move(value.rows)});
  }
  auto valueOfKey = [&](StringRef name) -> Expected<std::string> {
    const Context::Entry *entry = values.context.findVariable(variableFor(name));
    if (options.dryRun && (!entry || entry->value.flaw == Flaw::Pretended))
      return jsonString(":" + name.str());
    if (!entry || entry->value.json.empty())
      return failure("no context key gives the parameter ':" + name + "' a value");
    if (entry->value.flaw != Flaw::None)
      return failure("the value of :" + name + " " + describe(entry->value.flaw));
    return entry->value.json;
  };
  Expected<SqlStep> bound = SqlStep::bind(task.text, task.slots, std::move(given), valueOfKey);
  if (!bound)
    return bound.takeError();
  task.command = bound->portable;
  task.sql = std::make_shared<SqlStep>(std::move(*bound));
  return Error::success();
}

} // namespace dialc
