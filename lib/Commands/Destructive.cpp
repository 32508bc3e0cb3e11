#include "Commands/Destructive.h"

namespace dialc {
namespace {

bool isSameWord(StringRef a, StringRef b) { return a.equals_insensitive(b); }

bool matchesStatement(const Form &form, ArrayRef<StringRef> words) {
  if (words.empty() || !isSameWord(words.front(), form.name))
    return false;
  size_t index = 0;
  auto differs = [&](StringRef word) {
    ++index;
    return index >= words.size() || !isSameWord(words[index], word);
  };
  auto has = [&](StringRef wanted) {
    SmallVector<StringRef, 2> phrase;
    wanted.split(phrase, '_');
    return std::search(words.begin(), words.end(), phrase.begin(), phrase.end(), isSameWord) !=
           words.end();
  };
  return !anyWord(form.subcommands, differs) && (form.with.empty() || anyWord(form.with, has)) &&
         !anyWord(form.unless, has);
}

} // namespace

std::optional<StringRef> findDestructiveSql(const SqlStatements &statements) {
  std::optional<StringRef> found;
  forEachSqlStatement(statements, [&](ArrayRef<StringRef> words) {
    for (const Form &form : formsOfKind(FormKind::Sql))
      if (!found && matchesStatement(form, words))
        found = StringRef(words.front().begin(), words.back().end() - words.front().begin());
  });
  return found;
}

bool isListed(FormKind kind, StringRef word) {
  return llvm::any_of(formsOfKind(kind),
                      [&](const Form &form) { return isSameWord(form.name, word); });
}

} // namespace dialc
