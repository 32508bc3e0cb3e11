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

struct Clause {
  /// The token is within a WHERE, an ON or a HAVING.
  bool isCondition = false;
  /// Its number in a row of VALUES, if it is a whole member.
  size_t column = npos;
};

std::vector<Clause> clausesOf(ArrayRef<SqlToken> tokens, const SqlUses &uses) {
  std::vector<Clause> clauses;
  SmallVector<Clause, 8> levels(2);
  bool hasValues = false;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const SqlToken &token = tokens[index];
    SqlToken before = uses.at(index - 1);
    hasValues = token.is("values") || (hasValues && !token.isOneOf({"conflict", "returning"}));
    Clause &level = levels.back();
    if (token.isOneOf({"where", "on", "having"}))
      level.isCondition = true;
    else if (token.isOneOf({"select", "set", "values", "returning"}))
      level.isCondition = levels[levels.size() - 2].isCondition;
    else if (token.is(",") && level.column != npos)
      ++level.column;
    bool isWhole = before.isOneOf({"(", ","}) && uses.at(index + 1).isOneOf({")", ","});
    clauses.push_back({.isCondition = level.isCondition, .column = isWhole ? level.column : npos});
    bool startsRow = hasValues && levels.size() == 2 && before.isOneOf({"values", ","});
    if (token.is("("))
      levels.push_back({.isCondition = level.isCondition, .column = startsRow ? 0 : npos});
    else if (token.is(")") && levels.size() > 2)
      levels.pop_back();
  }
  return clauses;
}

bool isSoleMember(const SqlUses &uses, size_t index) {
  return uses.at(index - 2).is("in") && uses.at(index - 1).is("(") && uses.at(index + 1).is(")");
}

/// The only cell of a result, or else the value itself.
const std::string &jsonOf(const SqlValue &value) {
  return value.rows && value.rows->isOneCell() ? value.rows->rows[0][0] : value.json;
}

constexpr StringRef severalItems =
    "is empty or may be several items; give IN a JSON list, as [1, 2], or one column's rows";

/// One text that is meant as several would match no row, and after NOT every row.
bool mayBeSeveral(const SqlValue &value, const SqlUse &use, bool isAlone) {
  std::string text = valueText(jsonOf(value));
  StringRef item = trimBlanks(text);
  bool looksSo = item.empty() || item.find_first_of(",\r\n") != npos || startsWith(item, "[");
  bool isCell = value.rows && value.rows->isOneCell();
  return isListOfNumbers(item) || (looksSo && isAlone && (!isCell || use.isExclusion));
}

/// Why a value of the token at `index` would make a condition pick the wrong rows; or else nothing.
std::string faultInCondition(const SqlValue &value, const SqlUses &uses, size_t index,
                             const Clause &clause) {
  SqlUse use = uses.of(index);
  bool isQuotedMember = use.role == Role::Member && uses.at(index).kind == Kind::String;
  bool isCompared = use.role == Role::Equal || use.role == Role::Ordered || isQuotedMember;
  if (clause.isCondition && isCompared && value.rows && !value.rows->isOneCell() &&
      !value.rows->isEmpty())
    return "is a table, and is compared as one value; name a cell, or give one column to IN (…) "
           "with no quotes";
  if (isQuotedMember && isSoleMember(uses, index) && mayBeSeveral(value, use, true))
    return severalItems.str() + ", with no quotes";
  bool isPlainEquality = use.role == Role::Equal && (uses.at(index - 1).isOneOf({"=", "=="}) ||
                                                     uses.at(index + 1).isOneOf({"=", "=="}));
  if (uses.isChange() && clause.isCondition && !isPlainEquality && use.role != Role::Member &&
      isEmptyValue(jsonOf(value)))
    return "is empty, so the statement could change every row";
  return "";
}

/// The last part of the name that starts at `index`, as in `main.item`.
size_t endOfName(const SqlUses &uses, size_t index) {
  while (uses.at(index + 1).is("."))
    index += 2;
  return index;
}

std::string nameAsString(const SqlToken &name) {
  return enclosed(name.kind == Kind::Identifier ? unquote(name, name.content) : name.text.str(),
                  "'");
}

/// A condition on `pragma_table_info` for the column that the value is compared with or stored in.
std::string findColumn(const SqlUses &uses, size_t index, size_t columnInRow, size_t table) {
  size_t name = index - 2;
  if (columnInRow != npos) {
    if (!uses.at(table + 1).is("("))
      return "cid = " + std::to_string(columnInRow);
    name = table + 2 + 2 * columnInRow;
  } else if (isSoleMember(uses, index)) {
    name = index - (uses.at(index - 3).is("not") ? 4 : 3);
  } else if (uses.at(index + 1).isOneOf({"=", "==", "<>", "!="})) {
    name = endOfName(uses, index + 2);
  }
  return "name = " + nameAsString(uses.at(name)) + " COLLATE NOCASE";
}

/// SQLite has no boolean type, and would turn 1 into '1' for a text column. So the statement looks
/// up the column's declared type. Gives nothing for a value that is no boolean beside a column.
std::optional<std::string> writeSqliteBoolean(const SqlValue &value, const SqlUses &uses,
                                              size_t index, const Clause &clause,
                                              ArrayRef<size_t> tables) {
  SqlScalar scalar = SqlScalar::of(jsonOf(value));
  SqlUse use = uses.of(index);
  bool meetsColumn = use.role == Role::Equal || isSoleMember(uses, index) || clause.column != npos;
  if (scalar.kind != Type::Boolean || !meetsColumn || use.other != Operand::Column ||
      use.role == Role::Text || tables.empty())
    return std::nullopt;
  std::string written = "CASE";
  for (size_t table : tables)
    written += " WHEN EXISTS (SELECT 1 FROM pragma_table_info(" + nameAsString(uses.at(table)) +
               ") WHERE " + findColumn(uses, index, clause.column, table) +
               " AND (type LIKE '%char%' OR type LIKE '%clob%' OR type LIKE '%text%')) THEN '" +
               scalar.text + "'";
  return written + (scalar.text == "true" ? " ELSE 1 END" : " ELSE 0 END");
}

/// Where the statement names its tables.
SmallVector<size_t, 4> tablesOf(ArrayRef<SqlToken> tokens, const SqlUses &uses) {
  SmallVector<size_t, 4> tables;
  for (size_t index = 1; index < tokens.size(); ++index)
    if ((tokens[index].kind == Kind::Word || tokens[index].kind == Kind::Identifier) &&
        (tokens[index - 1].isOneOf({"update", "into", "from", "join"}) ||
         (uses.at(index - 3).is("update") && uses.at(index - 2).is("or"))))
      tables.push_back(endOfName(uses, index));
  return tables;
}

/// Blanks keep a value from joining its neighbours: `1-` and `-2` would make a comment, and two
/// names in the same quotes would make one.
std::string keptApart(const std::string &written, const SqlUses &uses, size_t index) {
  auto gap = [&](size_t left) {
    SqlToken other = uses.at(left == index ? index + 1 : left);
    bool couldJoin = uses.at(index).kind == Kind::Identifier
                         ? other.kind == Kind::Identifier || other.kind == Kind::Unclosed
                         : !other.isOneOf({"(", ")", ","});
    return couldJoin && adjoin(uses.at(left), uses.at(left + 1)) ? " " : "";
  };
  return gap(index - 1) + written + gap(index);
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
          unambiguous.insert(token.text.begin());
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
  std::vector<Clause> clauses = clausesOf(tokens, uses);
  SmallVector<size_t, 4> tables = tablesOf(tokens, uses);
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
    for (const Slot &slot : llvm::reverse(slots)) {
      reference = StringRef(step.text).slice(slot.range.begin, slot.range.end);
      const SqlValue &value = step.values[&slot - step.slots.data()];
      if (std::string why = faultInCondition(value, uses, index, clauses[index]); !why.empty())
        fail(why);
    }
    // PostgreSQL takes no parameter after a type's name, as in `interval '…'`.
    takesParameter = isQuery && (isSqlite || uses.leadsExpression(index - 1));
    takesLiteral = isSqlite || isPostgres || unambiguous.contains(token.text.begin());
    SqlUse use = uses.of(index);
    const SqlValue &value = step.values[slots.data() - step.slots.data()];
    bool isList = use.role == Role::Member && isSoleMember(uses, index);
    std::string written = token.kind != Kind::Slot   ? writeQuoted(token, slots, use)
                          : use.role == Role::Member ? writeMembers(value, use, isList)
                                                     : writeBare(value, use);
    if (isSqlite && isQuery && token.kind == Kind::Slot)
      written = writeSqliteBoolean(value, uses, index, clauses[index], tables).value_or(written);
    // PostgreSQL has no `IN ()`.
    if (written.empty() && isList) {
      bool isNegated = uses.at(index - 3).is("not");
      replace(token.text, "NULL");
      replace(tokens[++index].text, isNegated ? ") IS NOT FALSE " : ") IS TRUE ");
      continue;
    }
    replace(token.text, keptApart(written, uses, index));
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
  if (use.isChangePattern && StringRef(text).trim(" \t\r\n%_*?").empty())
    fail("is empty or only wildcards, so the pattern would let the statement change other rows");
  if (use.isExclusion && (isAllBlank(text) || text == "[]"))
    fail("is empty, so the statement would change every row");
}

std::string StatementWriter::writeBare(const SqlValue &value, const SqlUse &use) {
  bool isCell = value.rows && value.rows->isOneCell();
  const std::string &json = jsonOf(value);
  checkNotEmpty(json, use);
  if (value.rows && !isCell && use.isExclusion)
    fail("is a table; for the values of one column, write NOT IN (" + reference + ")");
  return writeScalar(SqlScalar::of(json), use);
}

std::string StatementWriter::writeMembers(const SqlValue &value, const SqlUse &use, bool isAlone) {
  std::vector<SqlScalar> members;
  bool isCell = value.rows && value.rows->isOneCell();
  const std::string &json = jsonOf(value);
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
    if (mayBeSeveral(value, use, isAlone))
      fail(severalItems);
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
  if (value.kind == Type::Boolean) {
    std::string truth =
        isSqlite ? (value.text == "true" ? "1" : "0") : StringRef(value.text).upper();
    return isSqlite && use.role == Role::Member ? truth + ", '" + value.text + "'" : truth;
  }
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
    if (use.other == Operand::Text)
      return writeText({Type::Text, trimBlanks(value.text).str()});
    // The cast makes SQLite take the other side for a number too, as in `strftime('%Y', day) > …`.
    bool converts = !isPostgres && use.other == Operand::Unknown;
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
    return writeText(date) + (date.text.contains(':') ? "::timestamptz" : "::date");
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
