// No value may be a program's name, or be in the code that a program is handed.
#include "Basic/Text.h"
#include "Commands/Shell/Bind/Judgement.h"

namespace dialc {
namespace {

/// How many variables and functions may stand between a command and its program.
constexpr size_t maxReadings = 3;

StringRef helpForCode(const ShellCall &call, CodeLanguage language) {
  switch (language) {
  case CodeLanguage::Sql:
    return R"(put the statement in a step with env="sql", where a value is a parameter)";
  case CodeLanguage::Python:
    return R"(put the code in a step with env="python"; or pass the value as an argument, and read sys.argv)";
  case CodeLanguage::Jq:
    return R"(pass it by name, as in jq --arg v {{name}} '.a = $v', or v={{name}} yq '.a = strenv(v)')";
  case CodeLanguage::Calculator:
    return R"(ask with response-type="number"; or assign it first, as in n={{name}}, and then the step fails unless it is a number)";
  case CodeLanguage::Awk:
    return R"(pass it in the environment, as in v={{name}} awk '$1 == ENVIRON["v"]')";
  default:
    break;
  }
  if (call.program == "ssh")
    return R"x(quote it for the remote shell, as in ssh HOST "ls $(printf %q {{name}})")x";
  if (matchesPattern("at|batch|crontab", call.program))
    return R"x(quote it for the job's shell, as in echo "ls $(printf %q {{name}})")x";
  if (call.getsPaths)
    return R"(pass each item as an argument, as in sh -c 'ls "$1"' _ {})";
  if (language == CodeLanguage::Shell)
    return R"(run the command directly; or pass the value as an argument, as in bash -c 'ls "$1"' _ {{name}})";
  return "pass the value as an argument or an environment variable, and let the code read that";
}

/// The text that `xargs -I`, `find` or `parallel` replaces with each item; or nothing.
StringRef placeholderOf(const ShellCalls &calls) {
  for (const ShellCall &call : calls) {
    if (call.program == "find" || call.program == "parallel")
      return "{}";
    if (call.program != "xargs")
      continue;
    StringRef placeholder;
    (void)skipFlags({.with = "-I", .takes = "-n -P -d -L -a -s -E"}, call.arguments,
                    [&](const Argument *value) { placeholder = value->text; });
    return matchesForm({.with = "-i --replace*"}, call.arguments) && placeholder.empty()
               ? "{}"
               : placeholder;
  }
  return "";
}

class ProgramJudge {
public:
  ProgramJudge(Judgement &judgement, const ShellCalls &calls)
      : judgement(judgement), flow(judgement.flow), calls(calls),
        input(flow.inputOf(calls.command)) {}

  void judge(bool isGuess, size_t readings) {
    for (const ShellCall &call : calls) {
      if (std::optional<CalledCode> code = codeOf(call))
        judgeCode(call, *code);
      if (!isGuess)
        judgeName(call);
      if (call.program == "parallel" || call.program == "env")
        judgeCommandLine(call);
      judgeArguments(call);
      judgeOperands(call);
      if (readings < maxReadings && !isGuess)
        judgement.definitions.forEachReading(calls, call, [&](const ShellCalls &other, bool guess) {
          ProgramJudge(judgement, other).judge(guess, readings + 1);
        });
      // What `ssh` runs has been judged as its code.
      if (call.find(FormKind::Login))
        break;
    }
  }

private:
  /// The values in the items that `xargs` or `find` hands to a call.
  uint32_t itemsOf(const ShellCall &call) const {
    if (!call.getsPaths)
      return 0;
    ValueSet values = input;
    for (const ShellCall &outer : ArrayRef<ShellCall>(calls.begin(), &call))
      for (const Argument &word : outer.arguments.take_until(
               [&](const Argument &each) { return each.word == call.name.word; }))
        if (outer.program == "find" || outer.program == "xargs")
          values |=
              (outer.program == "find" ? flow.of(*word.word) : ValueSet()) | flow.ofFile(word.text);
    return values.all();
  }

  bool hasPlaceholder(StringRef text) const {
    StringRef placeholder = placeholderOf(calls);
    return !placeholder.empty() && text.contains(placeholder);
  }

  void judgeName(const ShellCall &call) {
    const ShellNode &word = *call.name.word;
    if ((call.isOperand && call.isRemote) || judgement.definitions.isReadElsewhere(word))
      return;
    constexpr StringRef role = "the name of the program";
    if (call.isOperand || call.name.text.contains('/'))
      refuseFile(call.name.text, call.isOperand);
    if (call.getsPaths && !call.isOperand && hasPlaceholder(call.program))
      judgement.refuse(nullptr, itemsOf(call), role, chooseInstead);
    // A wrapper that has no command of its own would get one from `xargs`.
    if (call.getsPaths && &call == calls.end() - 1 && call.find(FormKind::Wrapper) &&
        !matchesPattern("xargs|parallel", call.program))
      judgement.refuse(nullptr, itemsOf(call), role, chooseInstead);
    // A variable may hold a program's folder, and any value may follow the start of a script's
    // path.
    bool isInFolder = word.last && word.last->is(ShellKind::Text) && word.last->text.contains('/');
    for (const ShellNode &part : word.children()) {
      bool isFirst = &part == word.first;
      if (isInFolder && !part.is(ShellKind::Slot)) {
        if (isFirst)
          judgement.demand(Need::NoFlag, part, "starts the path of a program");
      } else if (isFirst || !call.isOperand) {
        judgement.refuse(&part, flow.of(part).all(), role, chooseInstead);
      }
    }
  }

  void refuseFile(StringRef path, bool mayBeModule = false) {
    ValueSet values = flow.ofFile(path);
    if (mayBeModule)
      values |= flow.ofFile((path + ".py").str());
    judgement.refuse(nullptr, values.held, "code in " + quote(path) + ", which is run",
                     helpForCodeFile);
  }

  /// `parallel` hands its command to a shell, and `env -S` splits its text into a command.
  void judgeCommandLine(const ShellCall &call) {
    auto refuse = [&](const Argument *word) {
      judgement.refuseParts(*word->word, "code for " + quote(call.program),
                            "pass the value in the environment, or as one of the items");
    };
    if (call.program == "env") {
      (void)skipFlags({.with = "-S --split-string", .takes = "-u -C"}, call.arguments, refuse);
      return;
    }
    Arguments rest = skipFlags(*call.find(FormKind::Wrapper), call.arguments);
    Arguments command =
        rest.take_until([](const Argument &word) { return startsWith(word.text, ":::"); });
    for (const Argument &word : command.empty() ? rest : command)
      refuse(&word);
    if (command.empty())
      judgement.refuse(nullptr, input.all(), "code for 'parallel'", "name the command to run");
  }

  void judgeArguments(const ShellCall &call) {
    bool downloads = call.find(FormKind::Download) != nullptr;
    bool pastes = call.find(FormKind::Pastes) != nullptr;
    for (const Argument &argument : downloads || pastes ? call.arguments : Arguments()) {
      const ShellNode &word = *argument.word;
      if (downloads && word.first && !word.first->is(ShellKind::Text))
        judgeUrl(judgement, word, true);
      // Any argument of `make` can be an assignment, if a value starts it.
      for (const ShellNode &part : word.children())
        if (pastes)
          judgement.demand(Need::Lacks, part,
                           "is an argument of a program that pastes it into shell commands; pass "
                           "it in a file",
                           "$`;&|<>()\"'\\\n");
    }
    if (pastes)
      refuseFile(call.program == "just" ? "justfile" : "Makefile");
  }

  void judgeOperands(const ShellCall &call) {
    const Form *form = call.find(FormKind::Flagged);
    if (!form)
      return;
    Arguments open =
        call.arguments.take_until([](const Argument &word) { return word.text == "--"; });
    for (const Argument &operand : operandsOf(*form, open))
      if (const ShellNode *part = operand.word->first; part && part->is(ShellKind::Slot))
        judgement.demand(Need::NoFlag, *part, "would be a flag; write ./ or -- before it");
  }

  void judgeCode(const ShellCall &call, const CalledCode &code) {
    std::string role = "code for " + quote(call.program);
    StringRef help = helpForCode(call, code.language);
    for (const Argument &word : code.words)
      judgeCodeWord(call, code.language, word, role, help);
    for (const Argument &file : code.files) {
      refuseFile(file.text);
      if (startsWith(file.word->text, "<(") || file.text == "-" || file.text == "/dev/stdin")
        judgement.refuse(nullptr, (flow.of(*file.word) | input).held, role, help);
    }
    if (code.language == CodeLanguage::Shell)
      judgeShellWords(call, code);
    if (call.getsPaths) {
      // `xargs` adds its items at the end, unless it has a placeholder for them.
      bool takesItems =
          code.isJoined || (code.words.empty() && code.readsInput) ||
          llvm::any_of(code.words, [](const Argument &word) { return word.text.empty(); });
      if ((takesItems && placeholderOf(calls).empty()) ||
          llvm::any_of(code.words, [&](const Argument &word) { return hasPlaceholder(word.text); }))
        judgement.refuse(nullptr, itemsOf(call), role, help);
    } else if (code.readsInput) {
      judgeInput(call, code.language, role, help);
    }
  }

  void judgeShellWords(const ShellCall &call, const CalledCode &code) {
    ValueSet arguments{itemsOf(call)};
    for (const Argument &word : call.arguments)
      if (!code.isJoined && !code.words.empty() && word.word != code.words[0].word)
        arguments |= flow.of(*word.word);
    for (const Argument &word : code.isJoined ? Arguments(code.words).take_front() : code.words)
      judgeInnerShell(judgement, call, code.isJoined ? Arguments(code.words) : Arguments(word),
                      arguments, input);
  }

  void judgeCodeWord(const ShellCall &call, CodeLanguage language, const Argument &word,
                     StringRef role, StringRef help) {
    if (language == CodeLanguage::Sed)
      return judgeSedScript(judgement, word);
    bool inString = false;
    StringRef before;
    for (const ShellNode &part : word.word->children()) {
      if (part.is(ShellKind::Text)) {
        for (size_t at = 0; at < part.text.size(); at += part.text[at] == '\\' ? 2 : 1)
          inString ^= part.text[at] == '"';
        before = part.text;
      } else if (language == CodeLanguage::Jq && inString) {
        judgement.demand(Need::Lacks, part, "is in a string of jq or yq; pass it with --arg",
                         "\"\\");
      } else if (isNumberIn(call, language, part, inString ? "" : before)) {
        judgement.demand(Need::Decimal, part, "is used in a calculation");
      } else {
        ValueSet values = flow.of(part);
        bool isShell = language == CodeLanguage::Shell || call.program == "crontab";
        judgement.refuse(&part, isShell ? values.held | values.picked : values.all(), role, help);
      }
    }
  }

  /// Whether the part may stand in the code if it is a number. `before` is the text before it.
  bool isNumberIn(const ShellCall &call, CodeLanguage language, const ShellNode &part,
                  StringRef before) const {
    bool calculates = language == CodeLanguage::Calculator;
    bool mayCalculate = language == CodeLanguage::Awk || language == CodeLanguage::Jq;
    if (part.is(ShellKind::Slot))
      return judgement.script.slots[part.slot].isNumber &&
             (calculates || mayCalculate || call.program == "crontab");
    bool isPattern = endsWith(before, "/") && part.next && startsWith(part.next->text, "/");
    return calculates || (mayCalculate && !before.empty() && !endsWith(before, ".") && !isPattern);
  }

  void judgeInput(const ShellCall &call, CodeLanguage language, StringRef role, StringRef help) {
    uint32_t judged = 0;
    forEachInputWord(calls, [&](const ShellNode &word) {
      Argument code{judgement.script.unquoted(word), &word};
      judged |= flow.of(word).held;
      judgeCodeWord(call, language, code, role, help);
      if (language == CodeLanguage::Shell && word.parent->is(ShellKind::Redirect))
        judgeInnerShell(judgement, call, code, flow.of(calls.command), {});
    });
    // bc can run no program, and a database may be restored from a dump that a value picks.
    if (language == CodeLanguage::Calculator)
      return;
    bool isTable = call.program == "crontab";
    uint32_t values = input.held & ~(isTable ? judged : 0);
    values |= language == CodeLanguage::Sql ? 0 : input.picked;
    values |= language == CodeLanguage::Shell || isTable ? 0 : input.quoted;
    judgement.refuse(nullptr, values, role, help);
  }

  Judgement &judgement;
  const ValueFlow &flow;
  const ShellCalls &calls;
  ValueSet input;
};

} // namespace

void judgePrograms(Judgement &judgement, const ShellCalls &calls) {
  ProgramJudge(judgement, calls).judge(false, 0);
}

} // namespace dialc
