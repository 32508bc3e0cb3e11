#include "Commands/Sql/Sql.h"

#include "Basic/JsonWriter.h"
#include "Basic/Scan.h"
#include "Basic/Text.h"
#include "Commands/Destructive.h"
#include "Commands/Slots.h"
#include "Commands/Sql/Conditions.h"
#include "Commands/Sql/Mistakes.h"
#include "Commands/Sql/Slots.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

using Kind = SqlToken::Kind;
using Tokens = ArrayRef<SqlToken>;

/// The first quote, comment or bracket that is not closed, or closer that was not opened.
std::optional<Finding> findImbalance(const SqlStatements &statements) {
  std::optional<Finding> found;
  auto report = [&](StringRef part, const Twine &message, StringRef help) {
    if (!found)
      found = {rangeIn(statements.text, part), message.str(), help.str()};
  };
  statements.forEach([&](Tokens tokens) {
    SmallVector<StringRef, 8> open;
    for (const SqlToken &token : tokens) {
      if (token.kind == Kind::Unclosed && startsWith(token.text, "/*"))
        report(token.text.take_front(2), "this SQL comment never ends", "close it with */");
      else if (token.kind == Kind::Unclosed)
        report(token.text.take_front(), "this SQL quote is never closed",
               "close it; within a string, write an apostrophe twice: 'it''s'");
      else if (token.isOneOf({"(", "["}))
        open.push_back(token.text);
      else if (token.isOneOf({")", "]"}) &&
               (open.empty() || open.pop_back_val() != (token.is(")") ? "(" : "[")))
        report(token.text, quote(token.text) + " closes nothing in this SQL",
               "remove it, or add the bracket that it closes");
    }
    if (!open.empty())
      report(open.back(), quote(open.back()) + " is never closed in this SQL",
             "add the closing bracket");
  });
  return found;
}

/// A step does not say which database it is for, so it is taken for one that can read it.
SqlDialect likelyDialect(StringRef text) {
  // The two read a text alike unless it has one of these.
  if (!hasAnyOf<'$', '[', '\\', '/', '\r'>(text))
    return SqlDialect::Postgres;
  return findImbalance({text, SqlDialect::Postgres}) && !findImbalance({text, SqlDialect::Sqlite})
             ? SqlDialect::Sqlite
             : SqlDialect::Postgres;
}

/// What a piece of a string or of a quoted name stands for.
std::string unquote(const SqlToken &token, StringRef piece) {
  char closer = token.text.back();
  bool backslashEscapes = startsWithAnyCase(token.text, "e");
  if (closer == '$' || closer == ']')
    return piece.str();
  std::string result;
  for (size_t at = 0; at < piece.size(); ++at) {
    if (backslashEscapes && piece[at] == '\\') {
      if (++at == piece.size())
        break;
      size_t letter = StringRef("bfnrt").find(piece[at]);
      result += letter == npos ? piece[at] : "\b\f\n\r\t"[letter];
    } else {
      result += piece[at];
      at += piece[at] == closer ? 1 : 0;
    }
  }
  return result;
}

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
    bool runs = llvm::any_of(options, [](const SqlToken &token) {
      return token.isOneOf({"analyze", "analyse"});
    });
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

SqlStatements statementsOf(StringRef text) { return {text, likelyDialect(text)}; }

void forEachSqlStatement(const SqlStatements &statements,
                         function_ref<void(ArrayRef<StringRef>)> visit) {
  StatementReader::read(statements, 0, visit);
}

CommandFacts inspectSql(StringRef text, ArrayRef<Slot> slots) {
  CommandFacts facts;
  SqlDialect dialect = likelyDialect(text);
  SqlStatements written(text, dialect);
  if (startsWith(text, "```")) {
    facts.faults.push_back({{0, 3}, "a Markdown fence is no SQL", "remove the fence's two lines"});
  } else if (std::optional<Finding> fault = findImbalance(written)) {
    facts.faults.push_back(std::move(*fault));
  } else if (slots.empty()) {
    noteSqlMistakes(written, facts);
  } else {
    SqlStatements withSlots(text, dialect, slots);
    noteSqlMistakes(withSlots, facts);
    if (facts.faults.empty())
      withSlots.forEach([&](Tokens tokens) { noteUnsafeSqlSlots(text, slots, tokens, facts); });
  }
  reportContextVariables(text, facts);
  if (std::optional<StringRef> found = findDestructiveSql(written))
    facts.destructive = rangeIn(text, *found);
  return facts;
}

Expected<BoundCommand> bindSql(StringRef text, ArrayRef<Slot> slots, ArrayRef<std::string> values) {
  if (slots.empty())
    return BoundCommand{text.str()};
  if (Error error = refuseToBind(inspectSql(text, slots)))
    return error;
  auto valueOf = [&](const Slot &slot) { return values[&slot - slots.data()]; };
  auto filledIn = [&](const SqlToken &token, ArrayRef<Slot> inside) {
    Range rest = rangeIn(text, token.content);
    std::string filled;
    for (const Slot &slot : inside) {
      filled += unquote(token, text.slice(rest.begin, slot.range.begin)) + valueText(valueOf(slot));
      rest.begin = slot.range.end;
    }
    return jsonString(filled + unquote(token, text.slice(rest.begin, rest.end)));
  };
  BoundCommand bound;
  size_t copied = 0;
  splitSql(text, likelyDialect(text), slots, [&](Tokens tokens) {
    for (const SqlToken &token : tokens) {
      Range range = rangeIn(text, token.text);
      ArrayRef<Slot> inside = slotsWithin(slots, range);
      if (inside.empty())
        continue;
      bool isBare = token.kind == Kind::Slot;
      std::string name = "dialc_" + std::to_string(bound.values.size() + 1);
      std::string mark = isBare ? "" : (token.kind == Kind::String ? "'" : "\"");
      bound.text += text.slice(std::exchange(copied, range.end), range.begin);
      bound.text += (endsWith(bound.text, ":") ? " :" : ":") + mark + name + mark;
      bound.values.push_back({name, isBare ? valueOf(inside.front()) : filledIn(token, inside)});
    }
  });
  bound.text += text.substr(copied);
  for (const BoundValue &value : bound.values)
    if (StringRef(valueText(value.json)).contains('\0'))
      return failure("a value holds a NUL, which SQL text cannot");
  return bound;
}

} // namespace dialc
