#include "Commands/Sql/Lexer.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

using Kind = SqlToken::Kind;

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr ByteSet nameBytes([](char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || isDigit(c) || c == '_' || (c & 0x80) != 0;
});
constexpr ByteSet wordBytes([](char c) { return nameBytes.has(c) || c == '$'; });

constexpr StringRef longOperators[] = {"->>", "#>>", "<->", "<=>", "::", "->", "#>", "<=", ">=",
                                       "<>",  "!=",  "==",  "||",  "=>", "@>", "<@", "<<", ">>"};
constexpr ByteSet operatorInitials("-#<:>!=|@");

class Lexer {
public:
  Lexer(StringRef text, SqlDialect dialect, ArrayRef<Slot> slots)
      : text(text), isPostgres(dialect == SqlDialect::Postgres), slots(slots) {}

  std::optional<SqlToken> next() {
    for (at = skipBlanks(text, at); at < text.size(); at = skipBlanks(text, at)) {
      begin = at;
      if (text[at] == '-' && peek(1) == '-')
        at = std::min(text.find_first_of(isPostgres ? "\n\r" : "\n", at), text.size());
      else if (text[at] != '/' || peek(1) != '*')
        return token();
      else if (!skipBlockComment())
        return finish(Kind::Unclosed, text.size());
    }
    return std::nullopt;
  }

private:
  char peek(size_t ahead) const { return at + ahead < text.size() ? text[at + ahead] : '\0'; }

  SqlToken finish(Kind kind, size_t end, StringRef content = {}) {
    at = end;
    return {kind, text.slice(begin, end), content};
  }

  bool skipBlockComment() {
    size_t depth = 1;
    for (at += 2; at < text.size() && depth > 0;) {
      bool opens = isPostgres && text[at] == '/' && peek(1) == '*';
      bool closes = text[at] == '*' && peek(1) == '/';
      depth = opens ? depth + 1 : depth - (closes ? 1 : 0);
      at += opens || closes ? 2 : 1;
    }
    return depth == 0;
  }

  /// The content starts at `from`. A doubled closer is part of it.
  SqlToken quoted(Kind kind, size_t from, char closer, bool backslashEscapes = false) {
    for (at = from; at < text.size(); ++at) {
      if ((backslashEscapes && text[at] == '\\') ||
          (text[at] == closer && closer != ']' && peek(1) == closer))
        ++at;
      else if (text[at] == closer)
        return finish(kind, at + 1, text.slice(from, at));
    }
    return finish(Kind::Unclosed, text.size());
  }

  std::optional<SqlToken> dollarQuoted() {
    size_t tagEnd = nameBytes.skip(text, at + 1);
    if (isDigit(peek(1)) || peek(tagEnd - at) != '$')
      return std::nullopt;
    StringRef tag = text.slice(at, tagEnd + 1);
    // SQLite has no such quotes, so there one never closes.
    size_t closer = isPostgres ? text.find(tag, tagEnd + 1) : npos;
    return closer == npos
               ? finish(Kind::Unclosed, text.size())
               : finish(Kind::String, closer + tag.size(), text.slice(tagEnd + 1, closer));
  }

  std::optional<SqlToken> parameter() {
    char first = text[at];
    size_t end = nameBytes.skip(text, at + 1);
    bool isNamed =
        end > at + 1 && (first == ':' || (!isPostgres && (first == '@' || first == '$')));
    if (isNamed || (!isPostgres && first == '?'))
      return finish(Kind::Parameter, end, text.slice(at + 1, end));
    return std::nullopt;
  }

  SqlToken token() {
    while (!slots.empty() && slots.front().range.begin < at)
      slots = slots.drop_front();
    if (!slots.empty() && slots.front().range.begin == at)
      return finish(Kind::Slot, slots.front().range.end);
    char first = text[at];
    if (isPostgres && (first == 'E' || first == 'e') && peek(1) == '\'')
      return quoted(Kind::String, at + 2, '\'', true);
    if (nameBytes.has(first))
      return finish(Kind::Word, wordBytes.skip(text, at));
    if (first == '\'')
      return quoted(Kind::String, at + 1, first);
    if (first == '"' || first == '`' || (first == '[' && !isPostgres))
      return quoted(Kind::Identifier, at + 1, first == '[' ? ']' : first);
    if (operatorInitials.has(first))
      for (StringRef symbol : longOperators)
        if (symbol[0] == first && startsWith(text.substr(at), symbol))
          return finish(Kind::Symbol, at + symbol.size());
    std::optional<SqlToken> found = first == '$' ? dollarQuoted() : std::nullopt;
    found = found ? found : parameter();
    return found ? *found : finish(Kind::Symbol, at + 1);
  }

  StringRef text;
  bool isPostgres;
  ArrayRef<Slot> slots;
  size_t begin = 0;
  size_t at = 0;
};

} // namespace

bool createsRoutine(ArrayRef<SqlToken> statement) {
  if (statement.empty() || !statement.front().is("create"))
    return false;
  statement = statement.drop_front().drop_while(
      [](const SqlToken &token) { return token.isOneOf({"or", "replace", "temp", "temporary"}); });
  return !statement.empty() && statement.front().isOneOf({"trigger", "function", "procedure"});
}

void splitSql(StringRef text, SqlDialect dialect, ArrayRef<Slot> slots,
              function_ref<void(ArrayRef<SqlToken>)> visit) {
  Lexer lexer(text, dialect, slots);
  SmallVector<SqlToken, 64> tokens;
  // PostgreSQL's CREATE RULE has statements within parentheses.
  size_t depth = 0;
  bool inBody = false;
  while (std::optional<SqlToken> token = lexer.next()) {
    if (token->is(";") && depth == 0 && !inBody) {
      if (!tokens.empty())
        visit(tokens);
      tokens.clear();
      continue;
    }
    if (token->is("("))
      ++depth;
    else if (token->is(")") && depth > 0)
      --depth;
    else if (inBody)
      inBody = !token->is("end") || !tokens.back().isOneOf({";", "atomic"});
    else if (!tokens.empty() && tokens.back().is("begin"))
      inBody = token->isOneOf({"atomic", "select", "insert", "update", "delete", "replace", "with",
                               "values"}) &&
               createsRoutine(tokens);
    tokens.push_back(*token);
  }
  if (!tokens.empty())
    visit(tokens);
}

SqlStatements::SqlStatements(StringRef text, SqlDialect dialect, ArrayRef<Slot> slots)
    : text(text) {
  splitSql(text, dialect, slots, [&](ArrayRef<SqlToken> statement) {
    tokens.append(statement.begin(), statement.end());
    sizes.push_back(statement.size());
  });
}

} // namespace dialc
