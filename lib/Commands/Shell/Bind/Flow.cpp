#include "Commands/Shell/Bind/Flow.h"

#include "Basic/Text.h"
#include "Commands/Shell/Lint/Paths.h"
#include "Commands/Shell/Lint/Variables.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

#include <bit>

namespace dialc {
namespace {

constexpr StringRef contextPrefix = "DIAL_";
/// A round follows values down the script, so only a flow upwards needs another.
constexpr size_t maxRounds = 16;

ValueSet asPicked(ValueSet values) { return {.picked = values.all()}; }

/// `$f`, `"${f}"` and `./$f` are one file.
std::string fileName(StringRef path) {
  std::string name = path.substr(path.rfind('/') + 1).str();
  std::erase_if(name, [](char c) { return c == '{' || c == '}'; });
  return name;
}

/// Whether the format of `printf` has only %q and %d, so that a shell reads its output as words.
bool quotesForShell(const ShellCalls &calls) {
  Arguments words = skipFlags({.takes = "-v"}, calls.arguments());
  if (calls.program() != "printf" || words.empty() || !isLiteral(*words[0].word))
    return false;
  StringRef format = words[0].text;
  for (size_t at = format.find('%'); at != npos; at = format.find('%', at + 2))
    if (!matchesPattern("q|d|%", format.substr(at + 1, 1)))
      return false;
  return true;
}

/// Whether the command prints a count of its input, and no file's name.
bool printsCount(const ShellCalls &calls) {
  if (calls.program() != "wc" && calls.program() != "grep")
    return false;
  size_t operands = operandsOf({}, calls.arguments()).size();
  return calls.program() == "wc"
             ? operands == 0
             : operands == 1 &&
                   matchesForm({.with = "-c", .unless = "-r -R -H"}, calls.arguments());
}

} // namespace

ValueFlow::ValueFlow(const ShellScript &script, const Definitions &definitions,
                     const OuterValues *outer)
    : script(script), definitions(definitions), outer(outer) {
  if (outer) {
    everything = outer->flow.everything;
    add(Holder::Arguments, "", outer->arguments);
  } else {
    findContextVariables();
    for (size_t index = 0; index < script.slots.size() + context.size(); ++index)
      everything.held |= ValueSet::bitOf(index);
  }
  for (size_t round = 0; round == 0 || (hasGrown && !isSaturated); ++round) {
    hasGrown = false;
    isSaturated = round == maxRounds;
    visit(script.root(), outer ? outer->input : ValueSet());
  }
}

void ValueFlow::findContextVariables() {
  if (!script.text.contains(contextPrefix))
    return;
  llvm::StringSet<> seen;
  forEachNode(script.root(), [&](const ShellNode &node) {
    if (node.is(ShellKind::Parameter) && startsWith(node.text, contextPrefix) &&
        seen.insert(node.text).second)
      context.emplace_back(node.text, node.range);
    if (!node.is(ShellKind::Text))
      return;
    StringRef text = script.written(node);
    for (size_t at = text.find(contextPrefix); at != npos; at = text.find(contextPrefix, at)) {
      StringRef name = text.substr(at, shellNameSize(text.substr(at)));
      if (seen.insert(name).second)
        context.emplace_back(name, rangeIn(script.text, name));
      at += name.size();
    }
  });
}

Range ValueFlow::placeOf(uint32_t bits) const {
  assert(bits != 0);
  if (outer)
    return outer->flow.placeOf(bits);
  size_t index = std::countr_zero(bits);
  return index < script.slots.size() ? script.slots[index].range
                                     : context[index - script.slots.size()].second;
}

ValueSet ValueFlow::get(Holder holder, StringRef name) const {
  if (isSaturated)
    return everything;
  if (holders.empty())
    return {};
  llvm::SmallString<32> key;
  return holders.lookup((Twine(static_cast<char>(holder)) + name).toStringRef(key));
}

void ValueFlow::add(Holder holder, StringRef name, ValueSet values) {
  if (!values)
    return;
  llvm::SmallString<32> key;
  ValueSet &known = holders[(Twine(static_cast<char>(holder)) + name).toStringRef(key)];
  hasGrown = hasGrown || (known | values) != known;
  known |= values;
}

ValueSet ValueFlow::ofVariable(StringRef name) const {
  ValueSet values = get(Holder::Variable, name);
  bool isContext = startsWith(name, contextPrefix);
  if (outer)
    return outer->sharesVariables || isContext ? values | outer->flow.ofVariable(name) : values;
  if (isContext) {
    // The values from the 32nd on share a bit, so the search can stop there.
    auto first = ArrayRef<std::pair<StringRef, Range>>(context).take_front(32);
    const auto *found = llvm::find_if(first, [&](const auto &each) { return each.first == name; });
    values.held |= ValueSet::bitOf(script.slots.size() + (found - first.begin())) & everything.held;
  }
  return values;
}

ValueSet ValueFlow::ofName(const ShellNode &parameter) const {
  StringRef name = parameter.text;
  if (name == "@" || name == "*" || (isDigits(name) && (outer || name != "0")))
    return get(Holder::Arguments, functionAround(parameter));
  // `$_` is the last argument of whichever command ran before.
  return name == "_" ? everything : ofVariable(name);
}

ValueSet ValueFlow::ofFile(StringRef path) const {
  ValueSet values = holders.empty() ? ValueSet() : get(Holder::File, fileName(path));
  return outer && outer->sharesVariables ? values | outer->flow.ofFile(path) : values;
}

void ValueFlow::addToFile(StringRef path, ValueSet values) {
  if (values && !startsWith(path, "/dev/"))
    add(Holder::File, fileName(path), values);
}

ValueSet ValueFlow::of(const ShellNode &node) const {
  if (node.is(ShellKind::Slot))
    return outer ? outer->slots[node.slot] : ValueSet{ValueSet::bitOf(node.slot)};
  if (node.is(ShellKind::Parameter) || node.is(ShellKind::Substitution) ||
      node.is(ShellKind::Simple))
    return results.lookup(&node);
  ValueSet values;
  // The result of arithmetic is a number.
  if (!node.is(ShellKind::Arithmetic))
    for (const ShellNode &part : node.children())
      values |= of(part);
  return values;
}

ValueSet ValueFlow::visitChildren(const ShellNode &node, ValueSet input) {
  ValueSet values;
  for (const ShellNode &child : node.children())
    values |= visit(child, input);
  return values;
}

ValueSet ValueFlow::visit(const ShellNode &node, ValueSet input) {
  switch (node.kind) {
  case ShellKind::Text:
    return {};
  case ShellKind::Slot:
    return of(node);
  case ShellKind::Parameter:
  case ShellKind::Substitution: {
    ValueSet values =
        node.is(ShellKind::Parameter) ? visitParameter(node, input) : visitChildren(node, input);
    if (values)
      results[&node] = values;
    return values;
  }
  case ShellKind::Arithmetic: {
    ValueSet values = visitChildren(node, input);
    if (const ShellNode *owner = node.parent->is(ShellKind::Assignment)
                                     ? node.parent
                                     : node.enclosing(ShellKind::Assignment);
        owner && definitions.isAssociative(owner->text))
      add(Holder::Keys, owner->text, values);
    return {};
  }
  case ShellKind::Assignment:
    return visitAssignment(node, input);
  case ShellKind::Pipeline:
    for (const ShellNode &stage : node.children())
      input = visitCommand(stage, input);
    return node.first ? input : ValueSet();
  default:
    return visitChildren(node, input);
  }
}

ValueSet ValueFlow::visitParameter(const ShellNode &parameter, ValueSet input) {
  ValueSet operand = visitChildren(parameter, input);
  StringRef name = parameter.text;
  if (parameter.expansion == Expansion::Assign)
    add(Holder::Variable, name, operand);
  if (parameter.expansion == Expansion::Length)
    return {};
  if (parameter.expansion == Expansion::Indirect)
    return listsKeys(script, parameter) ? get(Holder::Keys, name) : everything;
  if (givesAlternative(script, parameter))
    return operand;
  ValueSet values = ofName(parameter) | operand;
  if (endsWith(script.written(parameter), "@Q}"))
    return {.quoted = values.all()};
  return parameter.expansion == Expansion::Edit
             ? ValueSet{values.held | values.quoted, values.picked}
             : values;
}

ValueSet ValueFlow::visitAssignment(const ShellNode &assignment, ValueSet input) {
  ValueSet values = visitChildren(assignment, input);
  if (definitions.isInteger(assignment.text) || assignment.parent->first->text == "let")
    return {};
  add(Holder::Variable, assignment.text, values);
  // After `f=run.sh`, `$f` and `run.sh` are one file.
  if (!holders.empty() && assignment.last && !assignment.last->is(ShellKind::Array)) {
    std::string variable = "$" + assignment.text.str();
    StringRef path = script.unquoted(assignment).split('=').second;
    addToFile(variable, ofFile(path));
    addToFile(path, ofFile(variable));
  }
  return values;
}

/// Follows the redirections of any command.
ValueSet ValueFlow::visitCommand(const ShellNode &command, ValueSet outerInput) {
  if (command.is(ShellKind::Function)) {
    add(Holder::Output, command.text,
        visitCommand(*command.last, get(Holder::Input, command.text)));
    return {};
  }
  if (command.is(ShellKind::Coprocess))
    return visitCommand(*command.last, everything);
  ValueSet input = outerInput;
  for (const ShellNode &child : command.children()) {
    if (!child.is(ShellKind::Redirect) || child.text.front() != '<')
      continue;
    ValueSet values = visit(*child.last, outerInput);
    if (child.text == "<&")
      values = input | get(Holder::Input, "");
    else if (!startsWith(child.text, "<<") && !startsWith(child.last->text, "<("))
      values = asPicked(values) | ofFile(script.unquoted(*child.last));
    input = script.text[child.range.begin] == '<' ? values : input | values;
  }
  ValueSet output = command.is(ShellKind::Simple) ? visitSimple(command, outerInput, input)
                                                  : visitCompound(command, input);
  for (const ShellNode &child : command.children()) {
    if (!child.is(ShellKind::Redirect) || child.text.front() == '<')
      continue;
    visit(*child.last, startsWith(child.last->text, ">(") ? output : outerInput);
    if (output && writesFile(script, child))
      addToFile(script.unquoted(*child.last), output);
  }
  return output;
}

ValueSet ValueFlow::visitCompound(const ShellNode &command, ValueSet input) {
  ValueSet words;
  ValueSet output;
  bool hasItems = false;
  for (const ShellNode &child : command.children()) {
    if (child.is(ShellKind::Redirect))
      continue;
    if (!child.is(ShellKind::List)) {
      words |= visit(child, input);
      hasItems = hasItems || &child != command.first;
      continue;
    }
    if (command.is(ShellKind::For) && command.first->is(ShellKind::Word))
      add(Holder::Variable, command.first->text,
          hasItems ? words : get(Holder::Arguments, functionAround(command)));
    output |= visit(child, input);
    // The `read` of `while read` takes the loop's input.
    if (command.is(ShellKind::While) && child.first && child.first->first &&
        ShellCalls(script, *child.first->first).program() == "read")
      input = {};
  }
  if (command.is(ShellKind::Test))
    add(Holder::Variable, "BASH_REMATCH", words);
  return output;
}

ValueSet ValueFlow::visitSimple(const ShellNode &command, ValueSet outerInput, ValueSet input) {
  ValueSet arguments;
  for (const ShellNode &child : command.children())
    if (!child.is(ShellKind::Redirect) && !startsWith(child.text, ">("))
      arguments |= visit(child, outerInput);
  ShellCalls calls(script, command);
  // `$(<file)` prints the file.
  if (calls.empty())
    return command.first->is(ShellKind::Redirect) ? input : ValueSet();
  StringRef program = calls.program();
  if (program == "exec" && calls.arguments().empty())
    add(Holder::Input, "", input);
  else if (matchesPattern("read|mapfile|readarray", program))
    input |= get(Holder::Input, "");
  else if (calls.begin()->find(FormKind::ReadsNothing))
    input = {};
  if (input)
    inputs[&command] = input;
  if (arguments)
    results[&command] = arguments;
  if (definitions.isFunction(program)) {
    add(Holder::Arguments, program, arguments);
    add(Holder::Input, program, input);
    return get(Holder::Output, program);
  }
  ValueSet output = outputOf(calls, arguments, input);
  for (const Argument &argument : calls.arguments())
    if (startsWith(argument.word->text, ">("))
      visit(*argument.word, output);
  noteVariablesSet(calls, output);
  if (output)
    noteFilesWritten(*(calls.end() - 1), output);
  return matchesPattern("read|cd|[|test", program) || declaresVariables(program) ? ValueSet()
                                                                                 : output;
}

ValueSet ValueFlow::outputOf(const ShellCalls &calls, ValueSet arguments, ValueSet input) const {
  if (quotesForShell(calls))
    return {.quoted = arguments.all()};
  if (printsCount(calls))
    return {};
  const ShellCall &call = *(calls.end() - 1);
  ValueSet values =
      input | (call.find(FormKind::Reader) && !call.getsPaths ? asPicked(arguments) : arguments);
  bool printsArguments = call.program == "echo" || call.program == "printf";
  for (const Argument &argument : call.arguments) {
    if (!printsArguments)
      values |= startsWith(argument.word->text, "<(") ? of(*argument.word) : ofFile(argument.text);
    if (call.program == "printenv")
      values |= ofVariable(argument.text);
  }
  if (call.program == "envsubst" ||
      (matchesPattern("env|printenv", call.program) && call.arguments.empty()))
    values |= everything;
  if (call.program == "pwd")
    values |= ofVariable("PWD");
  // Any other program may undo the quotes.
  return printsArguments || matchesPattern("cat|tee|set", call.program)
             ? values
             : ValueSet{values.held | values.quoted, values.picked};
}

void ValueFlow::noteVariablesSet(const ShellCalls &calls, ValueSet values) {
  StringRef program = calls.program();
  bool declares = declaresVariables(program);
  if (program == "getopts")
    add(Holder::Variable, "OPTARG", values | get(Holder::Arguments, functionAround(calls.command)));
  if ((!values && !declares) || matchesPattern("let|unset|getopts", program))
    return;
  SmallVector<Argument, 4> names = namedVariables(calls);
  bool refers = declares && matchesForm({.with = "-n"}, calls.arguments());
  for (const Argument &word : names) {
    StringRef name = word.text.take_front(shellNameSize(word.text));
    add(Holder::Variable, name, declares ? of(*word.word) : values);
    // Which variable a reference stands for may be known only when the script runs.
    if (StringRef target = word.text.split('=').second; refers)
      add(Holder::Variable, name, isLiteral(*word.word) ? ofVariable(target) : everything);
  }
  if (names.empty() && matchesPattern("read|mapfile|readarray", program))
    add(Holder::Variable, program == "read" ? "REPLY" : "MAPFILE", values);
  else if (program == "set")
    add(Holder::Arguments, functionAround(calls.command), values);
  else if (program == "cd" || program == "pushd")
    for (StringRef name : {"PWD", "OLDPWD"})
      add(Holder::Variable, name, values);
}

void ValueFlow::noteFilesWritten(const ShellCall &call, ValueSet values) {
  for (const Form &form : call.forms) {
    if (form.kind == FormKind::Outputs)
      operandsOf(form, call.arguments,
                 [&](const Argument *path) { addToFile(path->text, values); });
    if (form.kind < FormKind::Writes || form.kind > FormKind::Edits || form.kind == FormKind::Makes)
      continue;
    // A script of `sed -i` may stand after -e, where the form for races gives up.
    if (!matchesForm({.with = form.with}, call.arguments))
      continue;
    SmallVector<Argument, 4> paths = operandsOf({.takes = form.takes}, call.arguments);
    bool copies = form.kind == FormKind::Moves || form.kind == FormKind::Copies;
    for (const Argument &path : Arguments(paths).take_back(copies ? 1 : paths.size()))
      addToFile(path.text, values);
  }
  for (const Argument &argument : call.arguments)
    if (call.program == "dd" && startsWith(argument.text, "of="))
      addToFile(argument.text.substr(3), values);
}

} // namespace dialc
