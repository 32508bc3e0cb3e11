#include "Commands/Forms.h"

#include "Basic/Scan.h"
#include "Basic/Text.h"
#include "Basic/WordMap.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace dialc {
namespace {

constexpr StringRef kindNames[] = {
    "wrapper", "timer", "remote", "image",    "interpreter", "client",      "database", "filter",
    "joiner",  "login", "trap",   "download", "test",        "search",      "listing",  "kills",
    "reader",  "unfed", "pastes", "flagged",  "partial",     "interactive", "endless",  "deletes",
    "writes",  "makes", "moves",  "copies",   "edits",       "outputs",     "alters",   "needs",
    "shell",   "sql",   "python", "http",     "harmless",    "stream",      "rebuilt",  "variable"};
static_assert(std::size(kindNames) == static_cast<size_t>(FormKind::CodeVariable) + 1);

/// As StringRef::split, which in LLVM 14 prepares a search for a whole string each time.
std::pair<StringRef, StringRef> splitAt(StringRef text, int8_t separator) {
  size_t at = findByte(text, 0, [=](auto byte) { return byte == separator; });
  return {text.take_front(at), text.substr(at + 1)};
}

Form readRow(StringRef row) {
  auto [kind, rest] = splitAt(row, ' ');
  const StringRef *found = llvm::find(kindNames, kind);
  assert(found != std::end(kindNames) && "a row has an unknown kind");
  Form form{static_cast<FormKind>(found - kindNames)};
  std::tie(form.name, rest) = splitAt(rest, ' ');
  StringRef language;
  StringRef *list = &form.subcommands;
  forEachWord(rest, [&](StringRef word) {
    StringRef *next = llvm::StringSwitch<StringRef *>(word)
                          .Case("with", &form.with)
                          .Case("unless", &form.unless)
                          .Case("takes", &form.takes)
                          .Case("at", &form.path)
                          .Case("in", &language)
                          .Default(nullptr);
    if (next)
      list = next;
    else
      *list = list->empty() ? word : StringRef(list->begin(), word.end() - list->begin());
  });
  form.language = llvm::StringSwitch<CodeLanguage>(language)
                      .Case("shell", CodeLanguage::Shell)
                      .Case("python", CodeLanguage::Python)
                      .Case("sql", CodeLanguage::Sql)
                      .Case("sed", CodeLanguage::Sed)
                      .Case("awk", CodeLanguage::Awk)
                      .Case("jq", CodeLanguage::Jq)
                      .Case("calculator", CodeLanguage::Calculator)
                      .Default(CodeLanguage::Other);
  return form;
}

struct FormTable {
  /// Each program's are in the order of their kinds.
  WordMap<std::vector<Form>> byProgram{256};
  std::array<std::vector<Form>, std::size(kindNames)> byKind;

  FormTable() {
    add(
#include "schema/programs.txt.inc"
    );
    add(
#include "schema/destructive.txt.inc"
    );
  }

  void add(StringRef file) {
    while (!file.empty()) {
      StringRef row;
      std::tie(row, file) = splitAt(file, '\n');
      if (row.empty() || row.front() == '#')
        continue;
      Form form = readRow(row);
      for (StringRef names = form.name; !names.empty();) {
        std::tie(form.name, names) = splitAt(names, '|');
        auto &forms = form.kind < FormKind::Sql ? byProgram[form.name]
                                                : byKind[std::to_underlying(form.kind)];
        forms.insert(llvm::partition_point(
                         forms, [&](const Form &other) { return other.kind <= form.kind; }),
                     form);
      }
    }
  }

  ArrayRef<Form> find(StringRef program) const {
    auto found = byProgram.find(program);
    return found != byProgram.end() && found->first == program ? ArrayRef<Form>(found->second)
                                                               : ArrayRef<Form>();
  }
};

const FormTable &table() {
  static const FormTable forms;
  return forms;
}

bool isCluster(const Argument &argument) {
  return argument.isFlag() && llvm::all_of(argument.text.drop_front(), llvm::isAlpha);
}

bool hasArgument(Arguments arguments, StringRef pattern) {
  auto [flag, value] = splitAt(pattern, '=');
  for (; !arguments.empty(); arguments = arguments.drop_front()) {
    const Argument &argument = arguments.front();
    if (matchesPattern(pattern, argument.text))
      return true;
    if (argument.text == "--")
      break;
    if (pattern.size() == 2 && pattern[0] == '-' && pattern != "--" && isCluster(argument) &&
        argument.text.contains(pattern[1]))
      return true;
    // `-sX DELETE` is `-X=DELETE`.
    bool endsCluster = flag.size() == 2 && isCluster(argument) && argument.text.back() == flag[1];
    if (!value.empty() && arguments.size() > 1 && (argument.text == flag || endsCluster) &&
        matchesPattern(value, arguments[1].text))
      return true;
  }
  return false;
}

/// Reads the flag or cluster of flags that comes first, and gives how many arguments that takes.
size_t readFlag(const Form &form, Arguments arguments, function_ref<void(const Argument *)> visit) {
  StringRef text = arguments.front().text;
  auto lists = [](StringRef list, StringRef flag) {
    return anyWord(list, [&](StringRef word) { return word == flag; });
  };
  // 0 if the flag has no value.
  auto read = [&](StringRef flag, StringRef joined) -> size_t {
    bool isWanted = lists(form.with, flag);
    if (visit && lists(form.unless, flag))
      visit(nullptr);
    if (!isWanted && !lists(form.takes, flag))
      return 0;
    // In `bash -ce CODE`, the `e` is one more flag.
    if (form.language == CodeLanguage::Shell && isWanted && llvm::all_of(joined, llvm::isAlpha))
      joined = {};
    size_t count = joined.empty() && arguments.size() > 1 && !arguments[1].isFlag() ? 2 : 1;
    Argument value = count == 2 ? arguments[1] : Argument{joined, arguments.front().word};
    if (visit && isWanted)
      visit(&value);
    return count;
  };
  if (startsWith(text, "--"))
    return std::max<size_t>(read(text.split('=').first, text.split('=').second), 1);
  if (size_t count = text.size() > 2 ? read(text, {}) : 0)
    return count;
  for (size_t index = 1; index < text.size() && llvm::isAlnum(text[index]); ++index) {
    char flag[] = {'-', text[index]};
    if (size_t count = read({flag, 2}, text.substr(index + 1)))
      return count;
  }
  return 1;
}

} // namespace

ArrayRef<Form> formsOfProgram(StringRef program) {
  ArrayRef<Form> forms = table().find(program);
  if (!forms.empty())
    return forms;
  StringRef stem = startsWith(program, "mkfs.") ? "mkfs" : program;
  while (!stem.empty() && (llvm::isDigit(stem.back()) || stem.back() == '.'))
    stem = stem.drop_back();
  return stem.size() == program.size() ? forms : table().find(stem);
}

ArrayRef<Form> formsOfKind(FormKind kind) {
  assert(kind >= FormKind::Sql && "these forms are found by their program");
  return table().byKind[std::to_underlying(kind)];
}

bool anyWord(StringRef list, function_ref<bool(StringRef)> test) {
  for (StringRef word; !list.empty();) {
    std::tie(word, list) = splitAt(list, ' ');
    if (test(word))
      return true;
  }
  return false;
}

bool matchesPattern(StringRef pattern, StringRef word) {
  for (StringRef alternative; !pattern.empty();) {
    std::tie(alternative, pattern) = splitAt(pattern, '|');
    // Most differ from the word in their first byte.
    if (!alternative.empty() && !word.empty() && alternative[0] != '*' && alternative[0] != word[0])
      continue;
    auto [start, end] = splitAt(alternative, '*');
    StringRef rest = word;
    if (start.empty() && end.consume_back("*") && word.contains(end))
      return true;
    if (start.size() == alternative.size() ? word == start
                                           : rest.consume_front(start) && endsWith(rest, end))
      return true;
  }
  return false;
}

std::optional<Arguments> afterSubcommands(const Form &form, Arguments arguments) {
  if (form.subcommands.empty())
    return arguments;
  auto isMissing = [&](StringRef subcommand) {
    // Flags, and what may be their values, can come first: `git -C repo push`.
    for (bool afterFlag = false; !arguments.empty();) {
      const Argument &argument = arguments.front();
      arguments = arguments.drop_front();
      // A value is more likely than a subcommand after a flag, where any word would match.
      bool mayBeValue =
          std::exchange(afterFlag, argument.isFlag() && !argument.text.contains('=') &&
                                       !startsWith(argument.text, "--no-"));
      if (argument.isFlag() || (mayBeValue && subcommand == "*"))
        continue;
      if (matchesPattern(subcommand, argument.text))
        return false;
      if (!mayBeValue)
        break;
    }
    return true;
  };
  return anyWord(form.subcommands, isMissing) ? std::nullopt : std::optional(arguments);
}

bool matchesForm(const Form &form, Arguments arguments) {
  std::optional<Arguments> rest = afterSubcommands(form, arguments);
  auto has = [&](StringRef pattern) { return hasArgument(*rest, pattern); };
  return rest && (form.with.empty() || anyWord(form.with, has)) && !anyWord(form.unless, has);
}

Arguments skipFlags(const Form &form, Arguments arguments,
                    function_ref<void(const Argument *)> visit) {
  while (!arguments.empty() && arguments.front().isFlag()) {
    if (arguments.front().text == "--")
      return arguments.drop_front();
    arguments = arguments.drop_front(readFlag(form, arguments, visit));
  }
  return arguments;
}

SmallVector<Argument, 4> operandsOf(const Form &form, Arguments arguments,
                                    function_ref<void(const Argument *)> visit) {
  SmallVector<Argument, 4> operands;
  for (bool flagsEnded = false; !arguments.empty();) {
    size_t count = 1;
    if (flagsEnded || !arguments.front().isFlag())
      operands.push_back(arguments.front());
    else if (arguments.front().text == "--")
      flagsEnded = true;
    else
      count = readFlag(form, arguments, visit);
    arguments = arguments.drop_front(count);
  }
  return operands;
}

} // namespace dialc
