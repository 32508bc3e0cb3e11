#include "Analysis/Statements.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

struct Delimiters {
  StringRef opener, closer;
};

/// Calls `visit` with each word and each other character, outside what the delimiters enclose.
void forEachToken(StringRef text, ArrayRef<Delimiters> skipped, bool backslashEscapes,
                  function_ref<void(StringRef)> visit) {
  while (!text.empty()) {
    StringRef token = text.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
    const Delimiters *enclosing = skipped.end();
    if (token.empty())
      enclosing = llvm::find_if(skipped, [&](const Delimiters &pair) {
        return text.front() == pair.opener.front() && text.consume_front(pair.opener);
      });
    if (enclosing != skipped.end()) {
      while (!text.empty() && !text.consume_front(enclosing->closer))
        text = text.substr(
            backslashEscapes && text.front() == '\\' && enclosing->closer != "\n" ? 2 : 1);
      continue;
    }
    token = token.empty() ? text.take_front() : token;
    text = text.drop_front(token.size());
    if (!isBlank(token.front()))
      visit(token);
  }
}

} // namespace

void forEachSqlStatement(StringRef text, function_ref<void(ArrayRef<StringRef>)> visit) {
  static constexpr Delimiters skipped[] = {
      {"'", "'"}, {"\"", "\""}, {"`", "`"}, {"--", "\n"}, {"/*", "*/"}};
  SmallVector<StringRef, 32> words;
  SmallVector<size_t> starts = {0};
  auto finish = [&] {
    if (words.size() > starts.back())
      visit(ArrayRef<StringRef>(words).drop_front(starts.back()));
    words.truncate(starts.back());
  };
  bool afterParentheses = false;
  forEachToken(text, skipped, false, [&](StringRef token) {
    bool endsWith = std::exchange(afterParentheses, token == ")") && words.size() > starts.back() &&
                    words[starts.back()].equals_insensitive("with") &&
                    !token.equals_insensitive("as");
    if (token == "(") {
      starts.push_back(words.size());
    } else if (token == ")" || token == ";") {
      finish();
      if (token == ")" && starts.size() > 1)
        starts.pop_back();
    } else if (llvm::isAlnum(token.front())) {
      if (endsWith)
        words.truncate(starts.back());
      words.push_back(token);
    }
  });
  finish();
}

void forEachPythonCall(StringRef text, function_ref<void(StringRef)> visit) {
  static constexpr Delimiters skipped[] = {
      {"'''", "'''"}, {R"(""")", R"(""")"}, {"'", "'"}, {"\"", "\""}, {"#", "\n"}};
  StringRef previous;
  forEachToken(text, skipped, true, [&](StringRef token) {
    if (token == "(" && !previous.empty())
      visit(previous);
    previous = token;
  });
}

} // namespace dialc
