#include "Commands/Sql/StatementWriter.h"

#include "Basic/JsonWriter.h"
#include "Commands/Slots.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

using Kind = SqlToken::Kind;
using Role = SqlUse::Role;
using Operand = SqlUse::Operand;
using Type = SqlScalar::Kind;

/// SQLite takes 32,766 parameters in a statement. Further values are escaped.
constexpr size_t maxParameters = 32'000;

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

std::string enclosed(StringRef text, const std::string &mark) {
  return mark + replaceAll(text, mark, mark + mark) + mark;
}

/// The word that says what the statement does, after any `WITH …`.
SqlToken verbOf(ArrayRef<SqlToken> tokens) {
  int depth = 0;
  if (tokens.front().is("with"))
    for (const SqlToken &token : tokens) {
      depth += token.is("(") ? 1 : (token.is(")") ? -1 : 0);
      if (depth == 0 && token.isOneOf({"select", "insert", "update", "delete", "merge", "replace"}))
        return token;
    }
  return tokens.front();
}

} // namespace

StatementWriter::StatementWriter(const SqlStep &step, std::optional<SqlDialect> dialect)
    : step(step), isSqlite(dialect == SqlDialect::Sqlite),
      isPostgres(dialect == SqlDialect::Postgres) {
  if (dialect || step.slots.empty())
    return;
  llvm::DenseSet<std::pair<const char *, size_t>> seen;
  for (SqlDialect each : {SqlDialect::Postgres, SqlDialect::Sqlite})
    splitSql(step.text, each, step.slots, [&](ArrayRef<SqlToken> tokens) {
      for (const SqlToken &token : tokens)
        if (!seen.insert({token.text.data(), token.text.size()}).second)
          unambiguous.insert(token.text.data());
    });
}

void StatementWriter::fail(const Twine &why) {
  if (problem.empty())
    problem = ("the value of " + reference + " " + why).str();
}

SqlStatement StatementWriter::write(ArrayRef<SqlToken> tokens) {
  SqlToken verb = verbOf(tokens);
  statement = {.changesRows = verb.isOneOf({"insert", "update", "delete", "merge", "replace"})};
  // A view, a default, a pragma and their like take no parameter.
  bool isQuery = statement.changesRows || verb.isOneOf({"select", "values", "("});
  SqlUses uses(tokens);
  const char *copied = tokens.front().text.begin();
  auto replace = [&](StringRef part, const std::string &text) {
    statement.text.append(std::exchange(copied, part.end()), part.begin()).append(text);
  };
  for (size_t index = 0; index < tokens.size(); ++index) {
    const SqlToken &token = tokens[index];
    ArrayRef<Slot> slots = slotsWithin(step.slots, rangeIn(step.text, token.text));
    if (slots.empty()) {
      replace(token.text, isSqlite ? writeOwnToken(token, isQuery) : token.text.str());
      continue;
    }
    reference = StringRef(step.text).slice(slots.front().range.begin, slots.front().range.end);
    // PostgreSQL takes no parameter after a type's name, as in `interval '…'`.
    takesParameter = isQuery && (isSqlite || uses.leadsExpression(index - 1));
    takesLiteral = isSqlite || isPostgres || unambiguous.contains(token.text.data());
    SqlUse use = uses.of(index);
    const SqlValue &value = step.values[slots.data() - step.slots.data()];
    bool isList =
        use.role == Role::Member && uses.at(index - 1).is("(") && uses.at(index + 1).is(")");
    std::string written = token.kind != Kind::Slot   ? writeQuoted(token, slots, use)
                          : use.role == Role::Member ? writeMembers(value, use, isList)
                                                     : writeBare(value, use);
    // PostgreSQL has no `IN ()`.
    if (written.empty() && isList) {
      bool isNegated = uses.at(index - 3).is("not");
      replace(token.text, "NULL");
      replace(tokens[++index].text, isNegated ? ") IS NOT FALSE " : ") IS TRUE ");
      continue;
    }
    // Blanks keep a value from joining its neighbours: `1-` and `-2` would make a comment.
    auto gap = [&](size_t left) {
      SqlToken other = uses.at(left == index ? index + 1 : left);
      return token.kind != Kind::Identifier && adjoin(uses.at(left), uses.at(left + 1)) &&
                     !other.isOneOf({"(", ")", ","})
                 ? " "
                 : "";
    };
    replace(token.text, gap(index - 1) + written + gap(index));
  }
  statement.text.append(copied, tokens.back().text.end());
  return std::move(statement);
}

/// Writes a token with no value in it, for SQLite.
std::string StatementWriter::writeOwnToken(const SqlToken &token, bool isQuery) {
  if (token.kind == Kind::Parameter && problem.empty())
    problem = "nothing fills the parameter " + quote(token.text);
  // SQLite takes a misspelt "column" for a string, but not one in backticks.
  return isQuery && token.kind == Kind::Identifier && token.text.front() == '"'
             ? enclosed(unquote(token, token.content), "`")
             : token.text.str();
}

std::string StatementWriter::writeQuoted(const SqlToken &token, ArrayRef<Slot> slots,
                                         const SqlUse &use) {
  if (token.kind != Kind::String && token.kind != Kind::Identifier) {
    fail("stands within a quote or a comment that never ends");
    return {};
  }
  StringRef text = step.text;
  Range rest = rangeIn(text, token.content);
  std::string filled;
  for (const Slot &slot : slots) {
    const std::string &json = step.values[&slot - step.slots.data()].json;
    reference = text.slice(slot.range.begin, slot.range.end);
    if (token.kind == Kind::String)
      checkNotEmpty(json, use);
    filled += unquote(token, text.slice(rest.begin, slot.range.begin)) + valueText(json);
    rest.begin = slot.range.end;
  }
  filled += unquote(token, text.slice(rest.begin, rest.end));
  return token.kind == Kind::Identifier ? writeName(filled)
                                        : writeScalar({Type::Text, filled, false, true}, use);
}

std::string StatementWriter::writeName(StringRef name) {
  constexpr size_t longestName = 63;
  if (isPostgres && name.size() > longestName)
    fail("makes a name of more than 63 bytes, which would be cut");
  if (name.contains('\0'))
    fail("holds a NUL, which SQL text cannot");
  // The step fails on the database, since nothing fills this parameter.
  if (!takesLiteral)
    return " :dialc_name ";
  return enclosed(name, isSqlite ? "`" : "\"");
}

void StatementWriter::checkNotEmpty(StringRef json, const SqlUse &use) {
  std::string text = json == "null" ? "" : valueText(json);
  if (use.isChangePattern && StringRef(text).trim(" \t\r\n%*").empty())
    fail("is empty or only a wildcard, so the pattern would let the statement change other rows");
  if (use.isExclusion && (isAllBlank(text) || text == "[]"))
    fail("is empty, so the statement would change every row");
}

std::string StatementWriter::writeBare(const SqlValue &value, const SqlUse &use) {
  bool isCell = value.rows && value.rows->isOneCell();
  const std::string &json = isCell ? value.rows->rows[0][0] : value.json;
  checkNotEmpty(json, use);
  if (value.rows && !isCell && use.isExclusion)
    fail("is a table; for the values of one column, write NOT IN (" + reference + ")");
  return writeScalar(SqlScalar::of(json), use);
}

std::string StatementWriter::writeMembers(const SqlValue &value, const SqlUse &use, bool isAlone) {
  std::vector<SqlScalar> members;
  bool isCell = value.rows && value.rows->isOneCell();
  const std::string &json = isCell ? value.rows->rows[0][0] : value.json;
  std::string text = valueText(json);
  StringRef item = trimBlanks(text);
  if (value.rows && !isCell) {
    if (value.rows->columns.size() > 1)
      fail("has " + countOf(value.rows->columns.size(), "column") + ", and IN takes one");
    for (const std::vector<std::string> &row : value.rows->rows)
      members.push_back(SqlScalar::of(row.empty() ? "null" : row.front()));
  } else if (JsonValue list; startsWith(item, "[") && !readJson(item, 1, list)) {
    for (const JsonValue &member : list.members) {
      if (member.isArray() || member.isObject())
        fail("is a list of lists or objects, and IN takes a list of single values");
      members.push_back(SqlScalar::of(member.written));
    }
  } else {
    // One text that is meant as several would match no row, and after NOT every row.
    bool mayBeSeveral =
        item.empty() || item.find_first_of(",\r\n") != npos || startsWith(item, "[");
    if (isListOfNumbers(item) || (mayBeSeveral && isAlone && (!isCell || use.isExclusion)))
      fail(
          "is empty or may be several items; give IN a JSON list, as [1, 2], or one column's rows");
    checkNotEmpty(json, use);
    members.push_back(SqlScalar::of(json));
  }
  if (members.empty() && (use.isExclusion || !isAlone))
    fail(use.isExclusion ? "is an empty list, so the statement would change every row"
                         : "is an empty list among other members of IN");
  std::string written;
  for (const SqlScalar &member : members)
    written.append(written.empty() ? "" : ", ").append(writeScalar(member, use));
  return written;
}

std::string StatementWriter::writeScalar(const SqlScalar &value, const SqlUse &use) {
  if (value.kind == Type::Null)
    return "NULL";
  if ((use.role == Role::Ordered || use.role == Role::Calculated) &&
      (!value.isQuoted || (use.other == Operand::Number && !isPostgres)))
    return writeMeasure(value, use);
  if (use.role == Role::Text || use.other == Operand::Text)
    return writeText(value);
  if (isPostgres)
    return writeForPostgres(value, use);
  if (value.kind == Type::Boolean)
    return isSqlite ? (value.text == "true" ? "1" : "0") : StringRef(value.text).upper();
  // SQLite holds a number to be equal to no text, unless a column's type or a cast converts one.
  if (std::optional<std::string> number = value.asNumber(); number && use.other == Operand::Number)
    return *number;
  if (value.kind == Type::Number && use.other == Operand::Unknown) {
    if (use.role == Role::Member)
      return value.text + ", " + writeText(value);
    return value.isInteger() ? "CAST(" + value.text + " AS NUMERIC)" : value.text;
  }
  // As a parameter, a text suits PostgreSQL's columns of either type.
  bool isNumber =
      value.survivesAsNumber() && (isSqlite || !takesParameter || use.role == Role::Alone);
  return isNumber ? value.text : writeText(value);
}

/// Writes a value that is compared by size, or calculated with.
std::string StatementWriter::writeMeasure(const SqlScalar &value, const SqlUse &use) {
  if (std::optional<std::string> number = value.asNumber()) {
    // The cast makes SQLite take the other side for a number too, as in `strftime('%Y', day) > …`.
    bool converts = !isPostgres && (use.other == Operand::Text || use.other == Operand::Unknown);
    return converts ? "CAST(" + *number + " AS NUMERIC)" : writeNumber(*number);
  }
  if (isSqlite && use.other == Operand::Number)
    fail("is no number, and the statement compares it with one or calculates with it");
  else if (!value.isQuoted && !value.isDateOrTime())
    fail("is no number and no ISO date or time, and the statement compares it by size or "
         "calculates with it; if it is meant as a text, write '" +
         reference + "'");
  SqlScalar date{Type::Text, value.isQuoted ? value.text : trimBlanks(value.text).str()};
  if (isPostgres && use.role == Role::Calculated && StringRef(date.text).count('-') >= 2)
    return writeText(date) + (StringRef(date.text).contains(':') ? "::timestamptz" : "::date");
  return writeText(date);
}

/// PostgreSQL gives a parameter the type of what it meets. One that meets nothing needs a cast.
std::string StatementWriter::writeForPostgres(const SqlScalar &value, const SqlUse &use) {
  bool meetsNothing = use.role == Role::Alone || use.role == Role::AnyArgument ||
                      (use.role == Role::Argument && !takesParameter);
  if (meetsNothing && value.kind == Type::Number && value.text != "-0")
    return writeNumber(value.text);
  if (meetsNothing && value.kind == Type::Boolean)
    return value.text;
  return writeText(value) + (use.role == Role::AnyArgument ? "::text" : "");
}

std::string StatementWriter::writeNumber(const std::string &digits) {
  if (!isPostgres || !takesParameter)
    return digits;
  int32_t small = 0;
  int64_t large = 0;
  StringRef type = !StringRef(digits).getAsInteger(10, small)   ? "::integer"
                   : !StringRef(digits).getAsInteger(10, large) ? "::bigint"
                                                                : "::numeric";
  return writeText({Type::Text, digits}) + type.str();
}

std::string StatementWriter::writeText(const SqlScalar &value) {
  StringRef text = value.text;
  if (text.contains('\0'))
    fail("holds a NUL, which SQL text cannot");
  // With E, a backslash means the same whatever `standard_conforming_strings` says.
  bool needsEscape = !isSqlite && text.contains('\\');
  if ((!takesParameter || statement.parameters.size() >= maxParameters) && takesLiteral &&
      (isPostgres || !needsEscape))
    return needsEscape ? "E" + enclosed(replaceAll(text, "\\", "\\\\"), "'") : enclosed(text, "'");
  statement.parameters.push_back(value.text);
  if (isSqlite || isPostgres)
    return isSqlite ? "?" : "$" + std::to_string(statement.parameters.size());
  namedValues.push_back({"dialc_" + std::to_string(namedValues.size() + 1),
                         value.isJsonNumber ? value.text : jsonString(text)});
  return ":" + namedValues.back().name;
}

} // namespace dialc
