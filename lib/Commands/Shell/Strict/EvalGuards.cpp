// The guards within the code of `eval`.
#include "Commands/Shell/Parse/Quoting.h"
#include "Commands/Shell/Strict/StatusGuards.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

/// The most stages that a mask for an unknown pipe covers.
constexpr size_t maxStages = 16;

std::string joinWords(Arguments words) {
  std::string code;
  for (const Argument &word : words)
    code.append(code.empty() ? "" : " ").append(word.text);
  return code;
}

/// Whether the words hold no expansion, and no redirection stands between them.
bool isKnownCode(Arguments words) {
  return llvm::all_of(words, [&](const Argument &word) {
    return word.word->is(ShellKind::Word) && isLiteral(*word.word) &&
           (&word == &words.back() || word.word->next == (&word)[1].word);
  });
}

void addLetters(std::string &letters, StringRef more) {
  for (char letter : more)
    if (letters.find(letter) == npos)
      letters += letter;
}

} // namespace

void StatusGuards::guardEval(const ShellNode &command) {
  ShellCalls calls(script, command);
  Arguments words = calls.arguments();
  if (calls.program() != "eval" || words.empty() || isInEval)
    return;
  if (isKnownCode(words))
    return guardKnownCode(words);
  // Only a run knows this code, but a line after it can judge its last pipe.
  if (!lettersOfStrings)
    lettersOfStrings = findLettersOfStrings();
  std::string letters = *lettersOfStrings + pipeLettersIn(joinWords(words));
  // The most lenient letter stands for each stage, so that no correct script fails.
  for (char letter : {'a', 't', 'n'})
    if (letters.find(letter) != npos)
      return edits.insert(words.back().word->range.end,
                          R"( $'\n')" + shellQuote(pipeGuard(std::string(maxStages, letter))));
}

void StatusGuards::guardKnownCode(Arguments words) {
  std::string code = joinWords(words);
  ShellScript inner(code);
  if (inner.fault)
    return;
  TextEdits innerEdits;
  StatusGuards guards(inner, innerEdits, this);
  guards.guardScript();
  guards.guardFunctions();
  std::string guarded = innerEdits.applyTo(code);
  if (guarded == code)
    return;
  // The step's lines keep their numbers.
  Range range(words.front().word->range.begin, words.back().word->range.end);
  std::string text = replaceAll(shellQuote(guarded), "\n", R"('$'\n'')");
  for (size_t lines = script.text.slice(range.begin, range.end).count('\n'); lines > 0; --lines)
    text += " \\\n''";
  edits.replace(range, text);
}

/// The letters of the masks of the pipes in `code`, each once.
std::string StatusGuards::pipeLettersIn(StringRef code) const {
  std::string letters;
  if (!code.contains('|'))
    return letters;
  ShellScript inner(code);
  if (inner.fault)
    return letters;
  TextEdits unused;
  StatusGuards guards(inner, unused, this);
  forEachNode(inner.root(), [&](const ShellNode &node) {
    if (node.is(ShellKind::Pipeline) && node.first)
      addLetters(letters, guards.pipeMask(node, Output::Shown));
  });
  return letters;
}

/// Any string of the script may reach `eval` through a variable.
std::string StatusGuards::findLettersOfStrings() const {
  std::string letters;
  forEachNode(script.root(), [&](const ShellNode &node) {
    if (node.is(ShellKind::Word) || node.is(ShellKind::Heredoc))
      addLetters(letters, pipeLettersIn(script.unquoted(node)));
    else if (node.is(ShellKind::Assignment))
      addLetters(letters, pipeLettersIn(script.unquoted(node).split('=').second));
  });
  return letters;
}

} // namespace dialc
