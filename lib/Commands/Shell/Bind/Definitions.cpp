#include "Commands/Shell/Bind/Definitions.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

/// These bound the work for each command that a variable names.
constexpr size_t maxValues = 4;
constexpr size_t maxWords = 64;

/// The one part of a word, if it is of this kind; else null.
const ShellNode *onlyPart(const ShellNode &word, ShellKind kind) {
  return word.first && word.first == word.last && word.first->is(kind) ? word.first : nullptr;
}

} // namespace

Definitions::Definitions(const ShellScript &script) : script(script) {
  forEachNode(script.root(), [&](const ShellNode &node) {
    if (node.is(ShellKind::Function))
      functions.insert(node.text);
    else if (node.is(ShellKind::Assignment))
      noteAssignment(node);
    else if (node.is(ShellKind::Simple) &&
             (!functions.empty() || declaresVariables(node.first->text)))
      noteCommand({script, node});
  });
}

void Definitions::noteCommand(const ShellCalls &calls) {
  if (declaresVariables(calls.program()))
    for (auto [flag, names] : {std::pair("-i", &integers), std::pair("-A", &associatives)})
      if (matchesForm({.with = flag}, calls.arguments()))
        for (const Argument &name : operandsOf({}, calls.arguments()))
          names->insert(name.text.take_front(shellNameSize(name.text)));
  if (calls.program() == "export" && matchesForm({.with = "-f"}, calls.arguments()))
    hasFunctionExport = true;
  StringRef function = functionAround(calls.command);
  if (function.empty())
    return;
  if (size_t count = 1;
      calls.program() == "shift" &&
      (calls.arguments().empty() || !calls.arguments()[0].text.getAsInteger(10, count)))
    shifts[function] += count;
  for (const ShellCall &call : calls)
    if (const ShellNode *part = onlyPart(*call.name.word, ShellKind::Parameter);
        part && part->text == "@" && !part->first && !call.isOperand)
      wrappers.try_emplace(function, shifts.lookup(function));
}

void Definitions::noteAssignment(const ShellNode &assignment) {
  Words words;
  if (const ShellNode *array = assignment.firstChild(ShellKind::Array)) {
    arrays.insert(assignment.text);
    for (const ShellNode &item : array->children())
      words.push_back({script.unquoted(item), &item});
  } else if (words = programWords(assignment); words.empty()) {
    return;
  }
  SmallVector<Words, 1> &values = commands[assignment.text];
  bool appends = startsWith(script.written(assignment).substr(assignment.text.size()), "+=");
  if (appends && !values.empty()) {
    for (Words &value : values)
      value.append(words);
  } else if (values.size() < maxValues) {
    values.push_back(std::move(words));
  }
}

/// The words of `python3 -u`, `${PYTHON:-python3}` or `$(command -v python3)`.
Definitions::Words Definitions::programWords(const ShellNode &holder) const {
  StringRef text;
  if (const ShellNode *part = onlyPart(holder, ShellKind::Substitution)) {
    const ShellNode *pipeline = part->first->is(ShellKind::List) ? part->first->first : nullptr;
    if (!pipeline || !pipeline->first)
      return {};
    ShellCalls calls(script, *pipeline->first);
    if (matchesPattern("command|which|type", calls.program()) && !calls.arguments().empty())
      text = calls.arguments().back().text;
  } else if (const ShellNode *parameter = onlyPart(holder, ShellKind::Parameter)) {
    if (parameter->expansion == Expansion::Default && parameter->last)
      text = parameter->last->text.ltrim(":-");
  } else if (holder.last && holder.last->is(ShellKind::Text) && holder.is(ShellKind::Assignment)) {
    text = script.unquoted(holder).split('=').second;
  }
  Words words;
  // The words are the script's own text. Any value among them is judged as the program's name.
  forEachWord(text.take_front(256), [&](StringRef word) { words.push_back({word, &holder}); });
  return words;
}

void Definitions::forEachReading(const ShellCalls &calls, const ShellCall &call,
                                 function_ref<void(const ShellCalls &, bool)> visit) const {
  auto read = [&](Arguments start, Arguments rest, bool isGuess) {
    Words words(start.begin(), start.end());
    words.append(rest.begin(), rest.end());
    visit(ShellCalls(script, calls.command, words), isGuess);
  };
  if (auto wrapper = wrappers.find(call.program); wrapper != wrappers.end())
    return read({}, call.arguments.drop_front(std::min(wrapper->second, call.arguments.size())),
                false);
  const ShellNode &name = *call.name.word;
  const ShellNode *variable = onlyPart(name, ShellKind::Parameter);
  if (call.isOperand || (!variable && !onlyPart(name, ShellKind::Substitution)))
    return;
  if (auto found = variable ? commands.find(variable->text) : commands.end();
      found != commands.end()) {
    for (const Words &value : found->second)
      read(Arguments(value).take_front(maxWords), call.arguments, false);
  } else if (Words words = programWords(name); !words.empty()) {
    read(words, call.arguments, false);
  } else if (!variable || !matchesPattern("CC|CXX|*GREP", variable->text)) {
    // It may be an interpreter, as `$PYTHON` is, or a wrapper, as `$SUDO` is.
    read(Argument{"$", &name}, call.arguments, true);
    read({}, call.arguments, true);
  }
}

bool Definitions::isReadElsewhere(const ShellNode &word) const {
  const ShellNode *variable = onlyPart(word, ShellKind::Parameter);
  if (!variable)
    return false;
  if (variable->text == "@")
    return !variable->first && wrappers.count(functionAround(word)) > 0;
  auto values = commands.find(variable->text);
  return arrays.contains(variable->text) && endsWith(script.written(*variable), "[@]}") &&
         values->second.size() < maxValues &&
         llvm::none_of(
             values->second,
             [](const Words &value) { return value.empty() || value.size() > maxWords; });
}

} // namespace dialc
