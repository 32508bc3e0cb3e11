#include "Commands/Python/Names.h"

#include "Basic/Text.h"
#include "Commands/Forms.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace dialc {
namespace {

using Kind = PythonToken::Kind;
using Tokens = ArrayRef<PythonToken>;

/// The keywords and built-in names.
bool isPredefined(StringRef name) {
  // clang-format off
  static constexpr StringRef names[] = {
      "Ellipsis", "False", "KeyboardInterrupt", "None", "NotImplemented", "True", "abs", "aiter",
      "all", "and", "anext", "any", "as", "ascii", "assert", "async", "await", "bin", "bool",
      "break", "breakpoint", "bytearray", "bytes", "callable", "case", "chr", "class",
      "classmethod", "compile", "complex", "continue", "copyright", "credits", "def", "del",
      "delattr", "dict", "dir", "divmod", "elif", "else", "enumerate", "eval", "except", "exec",
      "exit", "filter", "finally", "float", "for", "format", "from", "frozenset", "getattr",
      "global", "globals", "hasattr", "hash", "help", "hex", "id", "if", "import", "in", "input",
      "int", "is", "isinstance", "issubclass", "iter", "lambda", "len", "license", "list", "locals",
      "map", "match", "max", "memoryview", "min", "next", "nonlocal", "not", "object", "oct",
      "open", "or", "ord", "pass", "pow", "print", "property", "quit", "raise", "range", "repr",
      "return", "reversed", "round", "set", "setattr", "slice", "sorted", "staticmethod", "str",
      "sum", "super", "try", "tuple", "type", "vars", "while", "with", "yield", "zip"};
  // clang-format on
  static const llvm::DenseSet<StringRef> known(std::begin(names), std::end(names));
  return known.contains(name) ||
         matchesPattern("__*__|*Error|*Exception|*Warning|*ExceptionGroup|*Exit|Stop*Iteration",
                        name);
}

class NameFinder {
public:
  NameFinder(const PythonSource &source, CommandFacts &facts)
      : text(source.text), source(source), facts(facts) {}

  void find() {
    for (Tokens rest = source.tokens; !rest.empty();) {
      Tokens statement =
          rest.take_until([](const PythonToken &token) { return token.kind == Kind::LineEnd; });
      rest = rest.drop_front(std::min(rest.size(), statement.size() + 1));
      if (statement.empty())
        continue;
      noteDefinitions(statement);
      noteUses(statement);
    }
    // Each name is given once, since it then counts as bound.
    for (StringRef name : reads)
      if (!bindsUnknownNames && maybeBound.insert(name).second && !llvm::isDigit(name.front()) &&
          !isPredefined(name))
        facts.undefinedNames.push_back(rangeIn(text, name));
  }

private:
  void noteDefinitions(Tokens statement) {
    const PythonToken &first = statement.front();
    StringRef before = text.take_front(first.text.begin() - text.begin());
    if (statement.size() < 2 ||
        (!before.empty() && !isLineEnd(before.back()) && !endsWith(before, "; ")))
      return;
    if (first.is("def") || first.is("class"))
      facts.definedNames.push_back(rangeIn(text, statement[1].text));
    else if (first.kind == Kind::Name && statement[1].is("="))
      facts.definedNames.push_back(rangeIn(text, first.text));
    if (!first.is("import") && !first.is("from"))
      return;
    for (size_t index = 1; index < statement.size(); ++index) {
      const PythonToken &previous = statement[index - 1];
      bool isRenamed = index + 1 < statement.size() && statement[index + 1].is("as");
      if (statement[index].kind == Kind::Name && !isRenamed &&
          (previous.is("import") || previous.is("as") || previous.is(",") || previous.is("(")))
        facts.definedNames.push_back(rangeIn(text, statement[index].text));
    }
  }

  /// The number of tokens before the statement's last `=` outside brackets.
  size_t countTargets(Tokens statement) const {
    size_t offset = statement.data() - source.tokens.data();
    size_t count = 0;
    for (size_t index = 0; index < statement.size(); index = source.after(index + offset) - offset)
      if (statement[index].is("="))
        count = index;
    return count;
  }

  void noteUses(Tokens statement) {
    size_t targets = countTargets(statement);
    // The token that ends the names which a keyword binds.
    StringRef binderEnd;
    for (size_t index = 0; index < statement.size(); ++index) {
      const PythonToken &token = statement[index];
      auto isNear = [&](ptrdiff_t distance, StringRef wanted) {
        return index + distance < statement.size() && statement[index + distance].is(wanted);
      };
      if (token.is(binderEnd))
        binderEnd = {};
      if (token.kind != Kind::Name || isNear(-1, "."))
        continue;
      bindsUnknownNames = bindsUnknownNames || token.is("exec") || token.is("globals") ||
                          token.is("builtins") || (token.is("import") && isNear(1, "*"));
      if (binderEnd.empty())
        binderEnd = endOfBinder(token.text);
      if (!binderEnd.empty() || isNear(1, ":=") ||
          (index < targets && !isNear(1, ".") && !isNear(1, "[")))
        maybeBound.insert(token.text);
      else if (!isNear(1, "=") || index < targets)
        reads.push_back(token.text);
    }
  }

  /// A line's end is no token of a statement, so those keywords bind all that follows them.
  static StringRef endOfBinder(StringRef word) {
    if (word == "for")
      return "in";
    if (word == "lambda" || word == "as")
      return ":";
    return llvm::StringSwitch<StringRef>(word)
        .Cases("import", "from", "def", "class", "global", "nonlocal", "case", "\n")
        .Default("");
  }

  StringRef text;
  const PythonSource &source;
  CommandFacts &facts;
  SmallVector<StringRef, 16> reads;
  llvm::SmallDenseSet<StringRef, 16> maybeBound;
  bool bindsUnknownNames = false;
};

} // namespace

void notePythonNames(const PythonSource &source, CommandFacts &facts) {
  NameFinder(source, facts).find();
}

} // namespace dialc
