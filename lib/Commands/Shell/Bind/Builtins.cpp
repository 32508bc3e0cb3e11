// A variable's name may have a subscript, so each builtin that takes a name can run commands.
#include "Commands/Shell/Bind/Judgement.h"
#include "Commands/Shell/Lint/Variables.h"

namespace dialc {
namespace {

constexpr StringRef nameRole = "a variable's name";

bool comparesNumbers(const ShellNode *word) {
  return word && matchesPattern("-eq|-ne|-lt|-le|-gt|-ge", word->text);
}

void judgeNames(Judgement &judgement, const ShellCalls &calls) {
  StringRef program = calls.program();
  bool declares = declaresVariables(program);
  bool readsAgain = declares && matchesForm({.with = "-a -A -n"}, calls.arguments());
  for (const Argument &word : namedVariables(calls)) {
    StringRef name = word.text.take_front(shellNameSize(word.text));
    StringRef rest = word.text.drop_front(name.size());
    bool hasValue = !name.empty() && (startsWith(rest, "=") || startsWith(rest, "+="));
    if (program == "let")
      judgeArithmetic(judgement, *word.word);
    else if (!hasValue)
      judgement.refuseParts(*word.word, nameRole, chooseInstead);
    // `declare` takes a value in parentheses for an array's, if the variable is one.
    else if ((readsAgain || judgement.definitions.isArray(name)) &&
             !word.word->firstChild(ShellKind::Array))
      judgement.refuseParts(*word.word, "read again by " + program,
                            "put it in parentheses: NAME=({{name}})");
    if (judgement.definitions.isInteger(name) && !word.word->is(ShellKind::Assignment))
      judgement.refuse(nullptr, judgement.flow.ofVariable(name).all(),
                       "evaluated as arithmetic, which can run commands",
                       "read it into a variable that is not declared with -i");
  }
}

/// The script may have put escapes of its own beside a value, so it is the value that is checked.
void forbidInSlots(Judgement &judgement, const ShellNode &word, StringRef place,
                   StringRef characters) {
  if (uint32_t values = judgement.flow.of(word).held)
    judgement.slotDemands.push_back({values, {Need::Lacks, nullptr, place, characters.str()}});
}

void judgePrintf(Judgement &judgement, Arguments arguments) {
  Arguments words = skipFlags({.takes = "-v"}, arguments);
  if (words.empty())
    return;
  const ShellNode &format = *words[0].word;
  constexpr StringRef place = "is in the format of printf; pass it for a %s";
  forbidInSlots(judgement, format, place, "%\\");
  // Before more arguments, a format such as `-va[…]` would be a flag with a subscript.
  if (words.size() > 1 && format.first)
    judgement.demand(Need::NoFlag, *format.first, place);
  judgeDocument(judgement, format, words.drop_front());
}

} // namespace

void judgeBuiltin(Judgement &judgement, const ShellCalls &calls) {
  StringRef program = calls.program();
  Arguments arguments = calls.arguments();
  judgeNames(judgement, calls);
  if (program == "printf")
    judgePrintf(judgement, arguments);
  bool escapes =
      program == "echo" && !arguments.empty() && matchesPattern("-e|-ne|-en", arguments[0].text);
  for (const Argument &argument : arguments)
    if (escapes)
      forbidInSlots(judgement, *argument.word,
                    "is in the text of echo -e; print it with printf and %s", "\\");
    else if ((program == "[" || program == "test") && argument.text == "-v" && argument.word->next)
      judgement.refuseParts(*argument.word->next, nameRole, chooseInstead);
}

void judgeTest(Judgement &judgement, const ShellNode &test) {
  const ShellNode *previous = nullptr;
  for (const ShellNode &word : test.children()) {
    StringRef name = word.text.take_front(shellNameSize(word.text));
    if (comparesNumbers(previous) || comparesNumbers(word.next))
      judgeArithmetic(judgement, word);
    else if (previous && previous->text == "-v" && judgement.definitions.isAssociative(name))
      for (const ShellNode &part : word.children())
        judgement.demand(Need::Key, part, "");
    else if (previous && previous->text == "-v")
      judgement.refuseParts(word, nameRole, chooseInstead);
    previous = &word;
  }
}

} // namespace dialc
