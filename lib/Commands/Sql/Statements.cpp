#include "Commands/Sql/Statements.h"

#include "Basic/Scan.h"
#include "Commands/Sql/Conditions.h"
#include "Commands/Sql/Lint/Faults.h"

#include <utility>

namespace dialc {
namespace {

using Kind = SqlToken::Kind;
using Tokens = ArrayRef<SqlToken>;

/// Gathers the words of the statements that one written statement would run.
class StatementReader {
public:
  using Visit = function_ref<void(ArrayRef<StringRef>)>;

  /// `depth` counts the strings of code that the text is inside.
  static void read(const SqlStatements &statements, unsigned depth, Visit visit) {
    statements.forEach([&](Tokens tokens) {
      if (!createsRoutine(tokens))
        StatementReader(depth, visit).readStatement(tokens);
    });
  }

private:
  StatementReader(unsigned depth, Visit visit) : depth(depth), visit(visit) {}

  static Tokens skipExplainAnalyze(Tokens tokens) {
    if (!tokens.front().is("explain"))
      return tokens;
    Tokens options = tokens.take_until([](const SqlToken &token) {
      return token.isOneOf({"select", "insert", "update", "delete", "merge", "with", "create"});
    });
    bool runs = llvm::any_of(
        options, [](const SqlToken &token) { return token.isOneOf({"analyze", "analyse"}); });
    return runs ? tokens.drop_front(options.size()) : Tokens();
  }

  SqlToken firstWord() const {
    return {Kind::Word, words.size() > starts.back() ? words[starts.back()] : StringRef()};
  }

  void finish() {
    if (words.size() > starts.back())
      visit(ArrayRef<StringRef>(words).drop_front(starts.back()));
    words.truncate(starts.back());
  }

  /// Whether the word ends what PL/pgSQL puts before a statement, such as `IF … THEN`.
  bool endsControl(const SqlToken &token) const {
    return depth > 0 && token.isOneOf({"begin", "then", "else", "loop"}) &&
           (firstWord().text.empty() ||
            firstWord().isOneOf({"if", "elsif", "case", "when", "for", "foreach", "while",
                                 "exception", "declare"}));
  }

  /// Whether the token, which is one of `tokens`, is a WHERE that lets a change reach every row.
  bool isEmptyFilter(const SqlToken &token, Tokens tokens) const {
    return token.is("where") && firstWord().isOneOf({"delete", "update"}) &&
           startsWithTautology(Tokens(&token + 1, tokens.end()));
  }

  void readStatement(Tokens tokens) {
    bool afterParentheses = false;
    bool codeFollows = false;
    for (const SqlToken &token : skipExplainAnalyze(tokens)) {
      bool endsWithClause = std::exchange(afterParentheses, token.is(")")) &&
                            firstWord().is("with") && !token.is("as");
      if (token.is("(")) {
        starts.push_back(words.size());
      } else if (token.isOneOf({")", ";"})) {
        finish();
        if (token.is(")") && starts.size() > 1)
          starts.pop_back();
      } else if (token.kind == Kind::String && std::exchange(codeFollows, false)) {
        if (constexpr unsigned maxDepth = 4; depth < maxDepth)
          read(statementsOf(token.content), depth + 1, visit);
      } else if (endsControl(token)) {
        words.truncate(starts.back());
      } else if (token.kind == Kind::Word && !isEmptyFilter(token, tokens)) {
        if (endsWithClause)
          words.truncate(starts.back());
        codeFollows |= firstWord().text.empty() && token.is(depth == 0 ? "do" : "execute");
        words.push_back(token.text);
      }
    }
    finish();
  }

  unsigned depth;
  Visit visit;
  SmallVector<StringRef, 32> words;
  /// Where in `words` the statement, and each open parenthesis, begins.
  SmallVector<size_t> starts = {0};
};

} // namespace

SqlDialect likelyDialect(StringRef text) {
  // The two read a text alike unless it has one of these.
  if (!hasAnyOf<'$', '[', '\\', '/', '\r'>(text))
    return SqlDialect::Postgres;
  return findImbalance({text, SqlDialect::Postgres}) && !findImbalance({text, SqlDialect::Sqlite})
             ? SqlDialect::Sqlite
             : SqlDialect::Postgres;
}

SqlStatements statementsOf(StringRef text) { return {text, likelyDialect(text)}; }

void forEachSqlStatement(const SqlStatements &statements,
                         function_ref<void(ArrayRef<StringRef>)> visit) {
  StatementReader::read(statements, 0, visit);
}

} // namespace dialc
