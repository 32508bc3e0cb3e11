#include "Commands/Shell/Bind/Slots.h"

#include "Basic/Text.h"
#include "Commands/Shell/Lint/Destructive.h"
#include "Commands/Shell/Lint/Variables.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

namespace dialc {
namespace {

/// Bounds the work for a variable that is assigned many times.
constexpr size_t maxSlotsOfVariable = 16;

constexpr StringRef chooseInstead =
    "write it out, or pick it with `case` from a fixed list; a value may only be data";

StringRef helpForCode(const ShellCall &call, CodeLanguage language) {
  if (language == CodeLanguage::Sql)
    return R"(put the statement in a step with env="sql", where a value is a parameter)";
  if (language == CodeLanguage::Python)
    return R"(put the code in a step with env="python"; or pass the value as an argument, and read sys.argv)";
  if (language == CodeLanguage::Jq)
    return R"(pass it by name, as in jq --arg v {{name}} '.a = $v', or v={{name}} yq '.a = strenv(v)')";
  if (language == CodeLanguage::Calculator)
    return R"(ask with response-type="number"; or assign it first, as in n={{name}}, and then the step fails unless it is a number)";
  if (call.program == "ssh")
    return R"x(quote it for the remote shell, as in ssh HOST "ls $(printf %q {{name}})")x";
  if (matchesPattern("at|batch|crontab", call.program))
    return R"x(quote it for the job's shell, as in echo "ls $(printf %q {{name}})")x";
  if (endsWith(call.program, "awk"))
    return R"(pass it in the environment, as in v={{name}} awk '$1 == ENVIRON["v"]')";
  if (language == CodeLanguage::Shell)
    return R"(run the command directly; or pass the value as an argument, as in bash -c 'ls "$1"' _ {{name}})";
  return "pass the value as an argument or an environment variable, and let the code read that";
}

bool comparesNumbers(const ShellNode *word) {
  return word && matchesPattern("-eq|-ne|-lt|-le|-gt|-ge", word->text);
}

class SlotJudge {
public:
  explicit SlotJudge(const ShellScript &script) : script(script), refused(script.slots.size()) {
    result.demands.resize(script.slots.size());
  }

  SlotJudgement judge() {
    forEachNode(script.root(), [&](const ShellNode &node) { followAssignments(node); });
    forEachNode(script.root(), [&](const ShellNode &node) { visit(node); });
    return std::move(result);
  }

private:
  /// `isDirect` is false for a value that a variable carries.
  using Visit = function_ref<void(size_t slot, bool isDirect)>;

  /// Calls `visit` with the slots whose value may be part of what a word or part expands to.
  void forEachValue(const ShellNode &node, Visit visit) const {
    if (node.is(ShellKind::Slot)) {
      visit(node.slot, true);
    } else if (node.is(ShellKind::Substitution)) {
      for (const ShellNode &pipeline : node.first->children())
        if (pipeline.is(ShellKind::Pipeline) && pipeline.first && pipeline.first == pipeline.last)
          forEachPrintedWord(ShellCalls(script, *pipeline.first),
                             [&](const ShellNode &word) { forEachValue(word, visit); });
    } else if (!node.is(ShellKind::Arithmetic)) {
      if (node.is(ShellKind::Parameter) && node.expansion != Expansion::Length &&
          !endsWith(script.written(node), "@Q}"))
        forEachCarried(node.text, visit);
      for (const ShellNode &part : node.children())
        forEachValue(part, visit);
    }
  }

  void forEachCarried(StringRef variable, Visit visit) const {
    if (auto found = carried.find(variable); found != carried.end())
      for (size_t slot : found->second)
        visit(slot, false);
  }

  void carry(StringRef variable, const ShellNode &value) {
    SmallVector<size_t, 2> slots;
    forEachValue(value, [&](size_t slot, bool) { slots.push_back(slot); });
    for (size_t slot : slots)
      if (auto &known = carried[variable];
          known.size() < maxSlotsOfVariable && !llvm::is_contained(known, slot))
        known.push_back(slot);
  }

  void followAssignments(const ShellNode &node) {
    if (node.is(ShellKind::Assignment) || node.expansion == Expansion::Assign) {
      carry(node.text, node);
    } else if (node.is(ShellKind::For)) {
      for (const ShellNode *item = node.first->next; item->is(ShellKind::Word); item = item->next)
        carry(node.first->text, *item);
    } else if (node.is(ShellKind::Simple)) {
      ShellCalls calls(script, node);
      bool declaresIntegers =
          declaresVariables(calls.program()) && matchesForm({.with = "-i"}, calls.arguments());
      SmallVector<Argument, 4> names = namedVariables(calls);
      for (const Argument &name :
           Arguments(names).take_front(declaresIntegers ? npos : maxSlotsOfVariable))
        if (declaresIntegers)
          integers.insert(name.text.split('=').first);
        else if (calls.program() == "read")
          forEachInputWord(calls, [&](const ShellNode &word) { carry(name.text, word); });
    }
  }

  void refuse(size_t slot, const Twine &role, StringRef help) {
    if (refused.test(slot) || result.unsafe.size() == maxFindings)
      return;
    refused.set(slot);
    Range range = script.slots[slot].range;
    StringRef written = script.text.slice(range.begin, range.end);
    result.unsafe.push_back({range, (quote(written) + " would be " + role).str(),
                             replaceAll(help, "{{name}}", written)});
  }

  void refuseValues(const ShellNode &word, const Twine &role, StringRef help) {
    forEachValue(word, [&](size_t slot, bool) { refuse(slot, role, help); });
  }

  void forbid(const ShellNode &word, StringRef syntax, StringRef place) {
    forEachValue(word, [&](size_t slot, bool) {
      SlotDemands &demands = result.demands[slot];
      demands.syntaxPlace = place;
      for (char c : syntax)
        if (demands.syntax.find(c) == npos)
          demands.syntax += c;
    });
  }

  void refuseAllBelow(const ShellNode &root, const Twine &role, StringRef help) {
    forEachNode(root, [&](const ShellNode &node) {
      if (node.is(ShellKind::Slot))
        refuse(node.slot, role, help);
    });
  }

  /// bash runs the commands in a subscript that arithmetic meets, even one that came from a
  /// variable.
  void evaluate(const ShellNode &expression) {
    auto demandNumber = [&](size_t slot, bool isDirect) {
      result.demands[slot].number = true;
      if (isDirect && !script.slots[slot].isNumber)
        refuse(slot, "evaluated as arithmetic, which can run commands",
               R"(ask with response-type="number"; or compare with [ {{name}} -gt 1 ]; or assign )"
               "it first, as in n={{name}}, and then the step fails unless it is a number");
    };
    for (const ShellNode &part : expression.children())
      forEachValue(part, demandNumber);
    forEachArithmeticName(expression,
                          [&](StringRef name, Range, bool) { forEachCarried(name, demandNumber); });
  }

  void visit(const ShellNode &node) {
    if (node.is(ShellKind::Arithmetic) ||
        (node.is(ShellKind::Assignment) && integers.contains(node.text)))
      evaluate(node);
    else if (node.is(ShellKind::Simple))
      visitCommand(ShellCalls(script, node));
    else if (node.is(ShellKind::Test))
      visitTest(node);
    else if (node.is(ShellKind::Unparsed))
      refuseAllBelow(node, "part of an expansion that bash cannot read",
                     "mend the $(…), ${…} or backticks around it; in a heredoc that is only text, "
                     "quote its word, as in <<'EOF'");
    else if (node.approximate)
      refuseAllBelow(node, "inside backticks that hold escapes",
                     "write $(…) in place of the backticks");
    else if (node.is(ShellKind::Function) ||
             (node.is(ShellKind::For) && node.first->is(ShellKind::Word)))
      refuseAllBelow(*node.first, "a name in the script", chooseInstead);
    else if (node.is(ShellKind::Redirect) && (node.text == "<<" || node.text == "<<-"))
      refuseAllBelow(*node.first, "the word that ends a heredoc",
                     "write a fixed word, such as EOF");
    else if (node.is(ShellKind::Redirect) && node.text == ">&")
      refuseValues(*node.first, "expanded twice after >&", "write &> in place of >&");
    else if (node.is(ShellKind::Parameter) &&
             (node.expansion == Expansion::Indirect || endsWith(script.written(node), "@P}")))
      forEachCarried(node.text,
                     [&](size_t slot, bool) { refuse(slot, "expanded twice", chooseInstead); });
  }

  void visitTest(const ShellNode &test) {
    const ShellNode *previous = nullptr;
    for (const ShellNode &word : test.children()) {
      if (comparesNumbers(previous) || comparesNumbers(word.next))
        evaluate(word);
      else if (previous && previous->text == "-v")
        refuseValues(word, "a variable's name", chooseInstead);
      previous = &word;
    }
  }

  void visitCommand(const ShellCalls &calls) {
    visitBuiltin(calls);
    for (const ShellCall &call : calls)
      if (std::optional<CalledCode> code = codeOf(call))
        visitCode(calls, call, *code);
    for (const ShellCall &call : calls) {
      // A script's path may have a value in it, as long as that cannot make it a flag.
      const ShellNode *name = call.isOperand ? call.name.word->first : call.name.word;
      if (name && !(call.isOperand && call.isRemote))
        refuseValues(*name, "the name of the program", chooseInstead);
    }
    if (isDestructive(calls))
      for (const Argument &argument : calls.arguments())
        for (const ShellNode &part : argument.word->children())
          if (part.is(ShellKind::Slot))
            result.demands[part.slot].notEmpty = true;
  }

  void visitBuiltin(const ShellCalls &calls) {
    StringRef program = calls.program();
    bool mayBeArray =
        declaresVariables(program) && matchesForm({.with = "-a -A -n"}, calls.arguments());
    for (const Argument &name : namedVariables(calls)) {
      size_t size = shellNameSize(name.text);
      bool hasValue =
          size > 0 && (name.text.substr(size, 1) == "=" || name.text.substr(size, 2) == "+=");
      if (program == "let")
        evaluate(*name.word);
      else if (!hasValue)
        refuseValues(*name.word, "a variable's name", chooseInstead);
      else if (mayBeArray && !name.word->firstChild(ShellKind::Array))
        refuseValues(*name.word, "read again by " + program,
                     "put it in parentheses: NAME=({{name}})");
    }
    if (ArrayRef<Argument> rest =
            program == "printf" ? skipFlags({.takes = "-v"}, calls.arguments()) : Arguments();
        !rest.empty())
      // Before more arguments, a format such as `-va[…]` would be a flag with a subscript.
      forbid(*rest[0].word, rest.size() > 1 ? "%\\[" : "%\\",
             "the format of printf; pass it for a %s");
    if (program == "echo" && !calls.arguments().empty() &&
        matchesPattern("-e|-ne|-en", calls.arguments().front().text))
      for (const Argument &argument : calls.arguments())
        forbid(*argument.word, "\\", "the text of echo -e; print it with printf and %s");
    if (program == "[" || program == "test")
      for (const Argument &argument : calls.arguments())
        if (argument.text == "-v" && argument.word->next)
          refuseValues(*argument.word->next, "a variable's name", chooseInstead);
  }

  void visitCode(const ShellCalls &calls, const ShellCall &call, const CalledCode &code) {
    bool calculates = code.language == CodeLanguage::Calculator;
    bool takesNumbers = calculates || call.program == "crontab";
    auto refuseCode = [&](const ShellNode &word) {
      forEachValue(word, [&](size_t slot, bool isDirect) {
        if (calculates && !isDirect)
          result.demands[slot].decimal = true;
        else if (!takesNumbers || !script.slots[slot].isNumber)
          refuse(slot, "code for " + quote(call.program), helpForCode(call, code.language));
      });
    };
    for (const Argument &word : code.words) {
      if (code.language == CodeLanguage::Jq) {
        visitJqFilter(*word.word, refuseCode);
        continue;
      }
      if (code.language != CodeLanguage::Sed || !word.word->first) {
        refuseCode(*word.word);
        continue;
      }
      forEachValue(*word.word->first,
                   [&](size_t slot, bool) { refuse(slot, "code for 'sed'", chooseInstead); });
      forbid(*word.word, sedSyntaxOf(word.text),
             "the script of sed; edit the file in a python step");
    }
    if (code.readsInput)
      forEachInputWord(calls, refuseCode);
  }

  /// A number is data anywhere in the filter, and any value in a string that it cannot end.
  void visitJqFilter(const ShellNode &filter, function_ref<void(const ShellNode &)> refuseCode) {
    bool inString = false;
    for (const ShellNode &part : filter.children()) {
      if (part.is(ShellKind::Text))
        for (size_t at = 0; at < part.text.size(); at += part.text[at] == '\\' ? 2 : 1)
          inString ^= part.text[at] == '"';
      else if (inString)
        forbid(part, "\"\\", "a string of jq or yq; pass it with --arg or in the environment");
      else if (!part.is(ShellKind::Slot) || !script.slots[part.slot].isNumber)
        refuseCode(part);
    }
  }

  /// What ends a pattern or a command, and the delimiter of each `s`.
  static std::string sedSyntaxOf(StringRef code) {
    std::string syntax = "\\&;\n";
    auto add = [&](char c) {
      if (syntax.find(c) == npos)
        syntax += c;
    };
    for (size_t at = 0; at + 1 < code.size(); ++at) {
      bool startsCommand = at == 0 || StringRef("; \n{/$0123456789").contains(code[at - 1]);
      if (startsCommand && code[at] == 's' && StringRef("/|#@,:!%~+=^_").contains(code[at + 1]))
        add(code[at + 1]);
    }
    if (!startsWith(code, "s") || syntax.size() == 4)
      add('/');
    return syntax;
  }

  const ShellScript &script;
  SlotJudgement result;
  llvm::BitVector refused;
  /// The slots whose value a variable may hold.
  llvm::StringMap<SmallVector<size_t, 2>> carried;
  /// The variables of `declare -i`, whose every assignment is arithmetic.
  llvm::DenseSet<StringRef> integers;
};

} // namespace

SlotJudgement judgeSlots(const ShellScript &script) { return SlotJudge(script).judge(); }

} // namespace dialc
