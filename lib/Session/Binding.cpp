// How the host's values enter a session, and how values reach its steps.
#include "Basic/Text.h"
#include "IR/ContextKeys.h"
#include "IR/Payload.h"
#include "Schema/Vocabulary.h"
#include "Session/Answers.h"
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
  return ((before.endswith("$") && !before.endswith("\\$")) ||
          (before.endswith("${") && !hasDefault)) &&
         !before.contains((name + "=").str());
}

} // namespace

bool Session::isSame(const Value &known, StringRef json) const {
  return known.json == json ||
         (known.flaw == Flaw::Masked && known.json == options.secrets.maskJson(json));
}

bool Session::wouldChange(StringRef key, StringRef json) const {
  if (auto given = hostValues.find(std::string_view(key)); given != hostValues.end())
    return !given->second.json.empty() && !isSame(given->second, json);
  if (const Context::Entry *entry = values.context.find(key))
    return !isSame(entry->value, json);
  // A new key matters to a command that has so far done without: by a default, or as a parameter.
  std::string variable = variableFor(key);
  std::string parameter = ":" + StringRef(variable).split('_').second.lower();
  return llvm::any_of(graph.allSteps(), [&](NodeId step) {
    std::string text = textValue(*graph[step].item);
    return StringRef(text).contains(variable) ||
           (graph[step].env == Env::Sql && StringRef(text).contains_insensitive(parameter)) ||
           llvm::any_of(values.names.referencesIn(step, text),
                        [&](const ValueReference &reference) { return reference.path == key; });
  });
}

Error Session::set(StringRef key, StringRef json, bool isSecret) {
  if (key.empty() || checkJson(json))
    return failure("a value needs a key, and must be JSON");
  auto yes = llvm::find_if(
      turn.resolutions, [&](const auto &entry) { return isYes(graph[entry.first], entry.second); });
  if (yes != turn.resolutions.end() && wouldChange(key, json))
    return failure(graph.describe(yes->first) + " was answered while " + quote(key) +
                   " had another value, and a yes holds only for the values it was given under");
  Value value{compactJson(json)};
  auto given = hostValues.find(std::string_view(key));
  if (given == hostValues.end() || !isSame(given->second, value.json) || isSecret) {
    commit({isSecret ? Type::Secret : Type::Set, {}, key.str(), {{}, std::move(value)}});
    return Error::success();
  }
  // Given again, it replaces its masked self, but not what the turn has set since.
  if (const Context::Entry *entry = values.context.find(key); entry && entry->fromHost)
    values.context.set(key, std::move(value), true);
  return Error::success();
}

SmallVector<ValueReference, 2> Session::referencesOf(NodeId step, StringRef text) const {
  SmallVector<ValueReference, 2> references = values.names.referencesIn(step, text);
  llvm::erase_if(references, [&](const ValueReference &reference) {
    return (reference.mayBeText || options.literalBraces) && !values.isKnown(reference);
  });
  return references;
}

Error Session::checkValues() const {
  std::set<std::string, std::less<>> variables = options.variables;
  for (NodeId act : graph.outer().nodes)
    if (!graph[act].contextKey().empty())
      variables.insert(variableFor(graph[act].contextKey()));
  for (NodeId step : graph.allSteps()) {
    if (scheduler.stateOf(step) == State::Resolved ||
        !scheduler.mayStillResolve(graph.blockOf(step)))
      continue;
    std::string text = textValue(*graph[step].item);
    std::string problem;
    for (const ValueReference &reference : referencesOf(step, text))
      if (problem.empty() && !values.isKnown(reference))
        problem = ("{{" + reference.path + "}}, which nothing sets; give it with --set " +
                   reference.path + "=VALUE, or pass --literal-braces if the braces are text")
                      .str();
    forEachVariable(text, [&](StringRef name) {
      if (problem.empty() && !variables.contains(std::string_view(name)) &&
          !values.context.findVariable(name) && needsVariable(text, name))
        problem = "$" + name.str() + ", which nothing sets; give it with --set " +
                  name.split('_').second.lower() + "=VALUE";
    });
    if (!problem.empty())
      return failure(graph.describe(step) + " uses " + problem);
  }
  return Error::success();
}

/// An unset variable would be empty, and turn `rm -r "$DIAL_DIR/"` into another command.
Error Session::checkVariables(StringRef text) const {
  std::string problem;
  forEachVariable(text, [&](StringRef name) {
    const Context::Entry *entry = problem.empty() ? values.context.findVariable(name) : nullptr;
    if (entry && entry->value.flaw != Flaw::None)
      problem = ("the value of $" + name + " " + describe(entry->value.flaw)).str();
    else if (problem.empty() && !entry && !options.variables.contains(std::string_view(name)) &&
             needsVariable(text, name))
      problem =
          "$" + name.str() + " is not set: no declare, answer or --set has given its key a value";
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
  std::set<std::string> seen;
  auto add = [&](const std::string &name, const Value &value) {
    if (value.flaw != Flaw::Pretended && seen.insert(name).second)
      shown.push_back({name, options.secrets.maskJson(value.json)});
  };
  forEachText(graph[step], [&](StringRef text) {
    for (const ValueReference &reference : referencesOf(step, text))
      if (Value value; !llvm::errorToBool(values.lookUp(reference).moveInto(value)))
        add(("{{" + reference.path + "}}").str(), value);
    forEachVariable(text, [&](StringRef name) {
      if (const Context::Entry *entry = values.context.findVariable(name))
        add("$" + name.str(), entry->value);
    });
  });
  return shown;
}

Expected<NamedValue> Session::exactValue(const ValueReference &reference) const {
  Expected<Value> value = values.lookUp(reference);
  if (!value)
    return value.takeError();
  if (value->flaw != Flaw::None)
    return failure("{{" + reference.path + "}} " + describe(value->flaw));
  return NamedValue{reference.path.str(), std::move(value->json)};
}

Error Session::bindPayloads(StepTask &task) {
  for (const Item &child : graph[task.node].item->children()) {
    if (child.tag != Tag::Payload)
      continue;
    std::string json = payloadAsJson(child);
    for (const ValueReference &reference : values.names.referencesIn(task.node, json))
      if (values.isKnown(reference))
        if (Error error = exactValue(reference).moveInto(task.values.emplace_back()))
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
  if (Error error = checkVariables(task.text))
    return error;

  StringRef text = task.text;
  std::vector<std::string> jsons;
  size_t copied = 0;
  for (const ValueReference &reference : referencesOf(step, text)) {
    if (Error error = exactValue(reference).moveInto(task.values.emplace_back()))
      return error;
    jsons.push_back(task.values.back().json);
    task.filled
        .append(text.slice(std::exchange(copied, reference.range.end), reference.range.begin))
        .append(textOfJson(jsons.back()));
  }
  task.filled += text.drop_front(copied);
  if (Error error = bindPayloads(task))
    return error;

  bool hasOwnExecutor =
      options.ownEnvs.contains(std::string_view(valueOrDefault(*graph[step].item, "env"))) ||
      options.ownEnvs.contains(std::string_view(graph.envName(step)));
  if (Error error =
          bindCommand(hasOwnExecutor ? Env::Other : graph[step].env, text, task.slots, jsons)
              .moveInto(task.command))
    return error;
  return task;
}

} // namespace dialc
