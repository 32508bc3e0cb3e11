#include "Commands/Destructive.h"

#include "Basic/ShellWords.h"
#include "Basic/Text.h"
#include "Commands/Sql.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <fnmatch.h>
#include <map>

namespace dialc {
namespace {

using Words = ArrayRef<std::string>;

struct Form {
  std::vector<std::string> start, with, unless;
};

/// The forms of one kind, such as "shell".
ArrayRef<Form> formsOf(StringRef kind) {
  static const auto table = [] {
    StringRef text =
#include "schema/destructive.txt.inc"
        ;
    std::map<StringRef, std::vector<Form>> forms;
    for (StringRef line : llvm::split(text, '\n')) {
      if (line.empty() || line.startswith("#"))
        continue;
      Form &form = forms[line.split(' ').first].emplace_back();
      std::vector<std::string> *list = &form.start;
      forEachWord(line.split(' ').second, [&](StringRef word) {
        if (word == "with" || word == "unless")
          list = word == "with" ? &form.with : &form.unless;
        else
          list->push_back(word.str());
      });
    }
    return forms;
  }();
  return table.at(kind);
}

bool matches(const std::string &pattern, const std::string &word) {
  if (pattern.front() != '*' && pattern.front() != word[0])
    return false;
  return fnmatch(pattern.c_str(), word.c_str(), 0) == 0;
}

bool isFlag(StringRef word) { return word.startswith("-"); }

bool hasArgument(Words words, const std::string &pattern) {
  auto isCluster = [](StringRef word) {
    return isFlag(word) && llvm::all_of(word.drop_front(), llvm::isAlpha);
  };
  for (size_t index = 0; index < words.size() && words[index] != "--"; ++index) {
    const std::string &word = words[index];
    if (matches(pattern, word) || (pattern.size() == 2 && isFlag(pattern) && isCluster(word) &&
                                   StringRef(word).contains(pattern[1])))
      return true;
    // `-sX DELETE` is `-X=DELETE`.
    if (isFlag(word) && index + 1 < words.size() &&
        matches(pattern, (isCluster(word) ? "-" + word.substr(word.size() - 1) : word) + "=" +
                             words[index + 1]))
      return true;
  }
  return false;
}

bool conditionsHold(const Form &form, function_ref<bool(const std::string &)> has) {
  return (form.with.empty() || llvm::any_of(form.with, has)) && llvm::none_of(form.unless, has);
}

/// The arguments after the form's program and subcommands, if the command has those.
std::optional<Words> afterStart(const Form &form, const std::string &program, Words arguments) {
  if (!matches(form.start.front(), program))
    return std::nullopt;
  for (const std::string &subcommand : llvm::drop_begin(form.start)) {
    // Flags, and what may be their values, can come first: `git -C repo push`.
    bool afterFlag = false;
    while (!arguments.empty() && (isFlag(arguments[0]) || !matches(subcommand, arguments[0]))) {
      if (!std::exchange(afterFlag, isFlag(arguments[0])) && !afterFlag)
        return std::nullopt;
      arguments = arguments.drop_front();
    }
    if (arguments.empty())
      return std::nullopt;
    arguments = arguments.drop_front();
  }
  return arguments;
}

Words skipFlags(const Form &form, Words words) {
  while (!words.empty() && isFlag(words.front()))
    words =
        words.drop_front(llvm::is_contained(form.with, words.front()) && words.size() > 1 ? 2 : 1);
  return words;
}

/// The code in `--command=CODE` or `-eCODE`.
StringRef withoutFlag(StringRef word) {
  return !isFlag(word) ? word : (word.startswith("--") ? word.split('=').second : word.substr(2));
}

bool endsExec(StringRef word) { return word == ";" || word == "+"; }

std::optional<StringRef> findInSql(StringRef text) {
  std::optional<StringRef> found;
  forEachSqlStatement(text, [&](ArrayRef<StringRef> words) {
    auto same = [](StringRef a, StringRef b) { return a.equals_insensitive(b); };
    auto has = [&](StringRef wanted) {
      SmallVector<StringRef, 2> phrase;
      wanted.split(phrase, '_');
      return std::search(words.begin(), words.end(), phrase.begin(), phrase.end(), same) !=
             words.end();
    };
    for (const Form &form : formsOf("sql"))
      if (!found && words.size() >= form.start.size() &&
          std::equal(form.start.begin(), form.start.end(), words.begin(), same) &&
          conditionsHold(form, has))
        found = StringRef(words.front().begin(), words.back().end() - words.front().begin());
  });
  return found;
}

std::optional<StringRef> findInShell(StringRef text, int depth);

/// `depth` counts the wrappers and shells that it is inside, to bound the work.
bool isDestructive(Words words, StringRef input, int depth) {
  static constexpr StringRef keywords[] = {"if",    "then", "elif", "else", "while",
                                           "until", "do",   "!",    "{"};
  words = words.drop_while(
      [](StringRef word) { return llvm::is_contained(keywords, word) || word.contains('='); });
  if (words.empty() || depth > 8 || llvm::is_contained(words, "--help"))
    return false;
  std::string program = llvm::sys::path::filename(words.front()).str();
  Words arguments = words.drop_front();
  auto anyForm = [&](StringRef kind, function_ref<bool(const Form &, Words)> test) {
    return llvm::any_of(formsOf(kind), [&](const Form &form) {
      std::optional<Words> rest = afterStart(form, program, arguments);
      return rest && test(form, *rest);
    });
  };
  auto inShell = [&](StringRef code) { return findInShell(code, depth + 1).has_value(); };
  auto inSql = [](StringRef code) { return findInSql(code).has_value(); };
  auto holds = [](const Form &form, Words rest) {
    return conditionsHold(form,
                          [&](const std::string &pattern) { return hasArgument(rest, pattern); });
  };
  auto wraps = [&](const Form &form, Words rest) {
    return (rest.empty() || !llvm::is_contained(form.unless, rest[0])) &&
           isDestructive(skipFlags(form, rest), input, depth + 1);
  };
  auto wrapsAfterTarget = [&](const Form &form, Words rest) {
    rest = skipFlags(form, rest);
    rest = rest.empty() ? rest : skipFlags(form, rest.drop_front());
    return rest.empty()
               ? inShell(input)
               : isDestructive(rest, input, depth + 1) || (rest.size() == 1 && inShell(rest[0]));
  };
  auto runs = [&](function_ref<bool(StringRef)> test) {
    return [&, test](const Form &, Words rest) {
      return test(input) || llvm::any_of(rest, [&](StringRef word) {
               return word.contains(' ') && test(withoutFlag(word));
             });
    };
  };
  if (program == "find")
    for (Words rest = arguments; !rest.empty(); rest = rest.drop_front())
      if (StringRef(rest[0]).startswith("-exec") &&
          isDestructive(rest.drop_front().take_front(64).take_until(endsExec), {}, depth + 1))
        return true;
  return anyForm("shell", holds) || anyForm("wrapper", wraps) ||
         anyForm("remote", wrapsAfterTarget) || anyForm("shell-runner", runs(inShell)) ||
         anyForm("sql-runner", runs(inSql));
}

std::optional<StringRef> findInShell(StringRef text, int depth) {
  std::string piped;
  for (const ShellCommand &command : splitShell(text)) {
    if (isDestructive(command.words, piped + command.input, depth))
      return text.slice(command.begin, command.end);
    // What `echo` or `cat <<END` hands to the next command.
    bool echoes =
        !command.words.empty() && (command.words[0] == "echo" || command.words[0] == "printf");
    piped = command.separator != "|" ? "" : (echoes ? command.words.back() : command.input);
  }
  return std::nullopt;
}

} // namespace

bool isListed(StringRef kind, StringRef word) {
  return llvm::any_of(formsOf(kind),
                      [&](const Form &form) { return word.equals_insensitive(form.start[0]); });
}

std::optional<StringRef> findDestructiveSql(StringRef text) { return findInSql(text); }

std::optional<StringRef> findDestructiveShell(StringRef text) { return findInShell(text, 0); }

} // namespace dialc
