#include "Commands/Shell/Parse/Calls.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringSwitch.h"

namespace dialc {
namespace {

/// These bound the work for one command.
constexpr size_t maxCalls = 16;
constexpr size_t maxEarlierStages = 16;

bool isAssignment(const Argument &argument) {
  size_t size = shellNameSize(argument.text);
  return size > 0 && argument.text.substr(size, 1) == "=";
}

void forEachOwnInput(const ShellNode &command, function_ref<void(const ShellNode &)> visit) {
  for (const ShellNode &child : command.children())
    if (child.is(ShellKind::Redirect) && startsWith(child.text, "<<"))
      visit(*child.last);
}

/// The operands from the one that names an interpreter's script, unless its code is elsewhere.
Arguments scriptOf(const Form &form, Arguments arguments) {
  bool hasCode = false;
  Arguments rest = skipFlags(form, arguments, [&](const Argument *) { hasCode = true; });
  bool readsInput = llvm::any_of(arguments.drop_back(rest.size()), [&](const Argument &flag) {
    return form.language == CodeLanguage::Shell && flag.text == "-s";
  });
  return hasCode || readsInput || rest.empty() || rest[0].text == "-" ||
                 rest[0].text == "/dev/stdin"
             ? Arguments()
             : rest;
}

CalledCode codeOf(const Form &form, Arguments arguments) {
  CalledCode code{form.language};
  bool hasFlag = false;
  auto take = [&](const Argument *value) {
    hasFlag = true;
    if (value)
      code.words.push_back(*value);
  };
  if (anyWord(form.unless, [](StringRef flag) { return flag == "-f"; }))
    operandsOf({.with = "-f --file --from-file"}, arguments,
               [&](const Argument *file) { code.files.push_back(*file); });
  if (form.kind == FormKind::Interpreter) {
    (void)skipFlags(form, arguments, take);
    code.readsInput = !hasFlag && scriptOf(form, arguments).empty();
  } else if (form.kind <= FormKind::Filter) {
    SmallVector<Argument, 4> operands = operandsOf(form, arguments, take);
    if (form.kind == FormKind::Database && !operands.empty())
      code.words.append(operands.begin() + 1, operands.end());
    else if (form.kind == FormKind::Filter && !hasFlag && !operands.empty())
      code.words.push_back(operands.front());
    else if (form.name == "crontab" && !operands.empty() && operands[0].text != "-")
      code.files.append(operands);
    // `flock` and `runuser` are wrappers too, and then the input is their command's.
    code.readsInput =
        form.kind != FormKind::Filter && !hasFlag && code.words.empty() &&
        (form.language != CodeLanguage::Shell || matchesPattern("su|at|batch", form.name));
  } else {
    Arguments rest = skipFlags(form, arguments);
    if (form.kind == FormKind::Login && !rest.empty())
      rest = skipFlags(form, rest.drop_front());
    rest = form.kind == FormKind::Trap ? rest.take_front() : rest;
    code.words.append(rest.begin(), rest.end());
    code.isJoined = true;
    code.readsInput = form.kind == FormKind::Login && rest.empty();
  }
  return code;
}

/// jq has flags with two values, and yq a subcommand that may be left out.
CalledCode filterOfJq(const Form &form, Arguments arguments) {
  SmallVector<Argument, 8> rest;
  for (size_t index = 0; index < arguments.size(); ++index)
    if (matchesPattern("--arg|--argjson|--slurpfile|--rawfile", arguments[index].text))
      index += 2;
    else if (!matchesPattern("e|eval|ea|eval-all", arguments[index].text))
      rest.push_back(arguments[index]);
  return codeOf(form, rest);
}

} // namespace

std::optional<CalledCode> codeOf(const ShellCall &call) {
  for (const Form &form : call.forms)
    if (form.kind >= FormKind::Interpreter && form.kind <= FormKind::Trap)
      if (std::optional<Arguments> arguments = afterSubcommands(form, call.arguments))
        return form.language == CodeLanguage::Jq ? filterOfJq(form, *arguments)
                                                 : codeOf(form, *arguments);
  return std::nullopt;
}

ShellCalls::ShellCalls(const ShellScript &script, const ShellNode &command)
    : script(script), command(command) {
  if (!command.is(ShellKind::Simple))
    return;
  for (const ShellNode &child : command.children())
    if (child.is(ShellKind::Word) || (child.is(ShellKind::Assignment) && !words.empty()))
      words.push_back({script.unquoted(child), &child});
  add({}, words);
}

ShellCalls::ShellCalls(const ShellScript &script, const ShellNode &command, Arguments otherWords)
    : script(script), command(command), words(otherWords.begin(), otherWords.end()) {
  add({}, words);
}

bool ShellCalls::has(FormKind kind) const {
  return llvm::any_of(calls, [&](const ShellCall &call) { return call.find(kind); });
}

void ShellCalls::add(ShellCall outer, Arguments words) {
  if (words.empty() || calls.size() == maxCalls)
    return;
  ShellCall call = outer;
  call.name = words.front();
  call.program = call.name.text.substr(call.name.text.rfind('/') + 1);
  call.arguments = words.drop_front();
  call.forms = formsOfProgram(call.program);
  calls.push_back(call);

  call.isOperand = false;
  call.getsPaths = call.getsPaths || call.program == "xargs" || call.program == "find";
  for (const Form &form : call.forms)
    addInner(call, form);
  if (call.program != "find")
    return;
  for (Arguments rest = call.arguments; !rest.empty();) {
    StringRef action = rest.front().text;
    rest = rest.drop_front();
    if (!startsWith(action, "-exec") && !startsWith(action, "-ok"))
      continue;
    Arguments inner =
        rest.take_until([](const Argument &word) { return word.text == ";" || word.text == "+"; });
    add(call, inner);
    rest = rest.drop_front(inner.size());
  }
}

void ShellCalls::addInner(ShellCall call, const Form &form) {
  if (form.kind == FormKind::Interpreter) {
    call.isOperand = true;
    add(call, scriptOf(form, call.arguments));
  }
  if (form.kind > FormKind::Image && form.kind != FormKind::Login)
    return;
  std::optional<Arguments> arguments = afterSubcommands(form, call.arguments);
  if (!arguments)
    return;
  bool runsNothing = false;
  Arguments rest = skipFlags(form, *arguments, [&](const Argument *) { runsNothing = true; });
  if (runsNothing || rest.empty())
    return;
  if (form.kind != FormKind::Wrapper)
    rest = form.kind == FormKind::Image ? rest.drop_front() : skipFlags(form, rest.drop_front());
  call.hasTimeLimit = call.hasTimeLimit || form.kind == FormKind::Timer;
  call.isRemote = call.isRemote || form.kind >= FormKind::Remote;
  call.isOperand = form.kind == FormKind::Image;
  if (form.kind == FormKind::Login && rest.size() == 1)
    addRemoteLine(call, rest);
  else
    add(call, rest.drop_while(isAssignment));
}

void ShellCalls::addRemoteLine(const ShellCall &login, Arguments words) {
  // Its last command gets the input. A line with quotes needs parsing, which is for `codeOf`'s
  // users.
  StringRef line = words.front().text;
  if (!remoteWords.empty() || line.find_first_of("'\"#\n") != npos)
    return;
  forEachWord(line.substr(line.find_last_of(";&") + 1),
              [&](StringRef word) { remoteWords.push_back({word, words.front().word}); });
  add(login,
      Arguments(remoteWords).take_until([](const Argument &word) { return word.text == "|"; }));
}

void forEachEarlierStage(const ShellNode &command, function_ref<void(const ShellNode &)> visit) {
  if (!command.parent->is(ShellKind::Pipeline))
    return;
  SmallVector<const ShellNode *, maxEarlierStages> stages;
  for (const ShellNode *stage = command.parent->first; stage != &command; stage = stage->next) {
    if (stages.size() == maxEarlierStages)
      return;
    stages.push_back(stage);
  }
  for (const ShellNode *stage : stages)
    visit(*stage);
}

void forEachPrintedWord(const ShellCalls &calls, function_ref<void(const ShellNode &)> visit) {
  StringRef program = calls.program();
  Arguments arguments = calls.arguments();
  // `printf %q` quotes what it prints for a shell.
  bool quotes = program == "printf" && !arguments.empty() && arguments[0].text.contains("%q") &&
                !arguments[0].text.contains("%s");
  if (program == "cat" || program == "envsubst" || program == "tee")
    forEachOwnInput(calls.command, visit);
  else if (program == "echo" || program == "printf")
    for (const Argument &argument : quotes ? arguments.take_front() : arguments)
      visit(*argument.word);
}

void forEachInputWord(const ShellCalls &calls, function_ref<void(const ShellNode &)> visit) {
  forEachOwnInput(calls.command, visit);
  forEachEarlierStage(calls.command, [&](const ShellNode &stage) {
    if (stage.is(ShellKind::Simple))
      forEachPrintedWord(ShellCalls(calls.script, stage), visit);
    else if (const ShellNode *list = stage.firstChild(ShellKind::List))
      for (const ShellNode &pipeline : list->children())
        if (pipeline.first)
          forEachPrintedWord(ShellCalls(calls.script, *pipeline.first), visit);
  });
}

bool declaresVariables(StringRef program) {
  return llvm::StringSwitch<bool>(program)
      .Cases("declare", "typeset", "local", "export", "readonly", true)
      .Default(false);
}

} // namespace dialc
