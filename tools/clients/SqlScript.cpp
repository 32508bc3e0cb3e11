#include "SqlScript.h"

#include "Basic/Text.h"
#include "Commands/Slots.h"
#include "IR/ContextKeys.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"

namespace dialc {
namespace {

using Kind = SqlValue::Kind;

/// `12` or `-9.50`, but not `007`, `+1` or `1e5`, which are likelier to be codes.
bool isPlainNumber(StringRef text) {
  text.consume_front("-");
  auto [whole, fraction] = text.split('.');
  return isDigits(whole) && (whole == "0" || whole.front() != '0') &&
         (whole == text || isDigits(fraction));
}

SqlValue valueOf(const SqlToken &parameter, StringRef json) {
  std::string text = valueText(json);
  if (endsWith(parameter.text, "\""))
    return {Kind::Identifier, text};
  if (endsWith(parameter.text, "'"))
    return {Kind::Text, text};
  if (json == "null" || json == "true" || json == "false")
    return {json == "null" ? Kind::Null : Kind::Boolean, text};
  bool isNumber = llvm::isDigit(json.back()) || isPlainNumber(text);
  return {isNumber ? Kind::Number : Kind::Text, text, !startsWith(json, "\"")};
}

/// `1,2,3`, or a number on each line.
bool isListOfNumbers(StringRef text) {
  SmallVector<StringRef> members;
  llvm::SplitString(text, members, ", \t\r\n");
  return members.size() > 1 && llvm::all_of(members, isPlainNumber);
}

/// A list in `IN (…)` gives a value for each member, also if it comes as a text, as a step's output
/// does. As one text it would match no row, and after NOT every row.
Error addValues(SqlStatement &statement, size_t index, StringRef json) {
  ArrayRef<SqlToken> tokens = statement.tokens;
  SqlValue whole = valueOf(tokens[index], json);
  whole.token = index;
  bool startsList = index >= 2 && tokens[index - 2].is("in") && tokens[index - 1].is("(") &&
                    !endsWith(tokens[index].text, "'") && whole.kind == Kind::Text;
  if (startsList && isListOfNumbers(whole.text))
    return failure("a value in IN (…) holds several numbers; give them as a JSON list, as [1, 2]");
  JsonValue list;
  if (!startsList || readJson(whole.text, 1, list) || list.members.empty() || !list.isArray()) {
    statement.values.push_back(std::move(whole));
    return Error::success();
  }
  for (const JsonValue &member : list.members)
    statement.values.emplace_back(valueOf(tokens[index], member.written)).token = index;
  statement.pieces.insert(statement.pieces.end(), list.members.size() - 1, ",");
  return Error::success();
}

class Binder {
public:
  Binder(const BoundCommand &command, SqlDialect dialect) : dialect(dialect) {
    for (const BoundValue &value : command.values)
      own[value.name] = value.json;
  }

  Expected<SqlStatement> bind(ArrayRef<SqlToken> tokens) {
    SqlStatement statement{tokens};
    const char *copied = tokens.front().text.begin();
    size_t brackets = 0;
    for (const SqlToken &token : tokens) {
      brackets += token.is("[") ? 1 : (token.is("]") ? -1 : 0);
      if (token.kind != SqlToken::Kind::Parameter)
        continue;
      StringRef json = own.lookup(token.content);
      if (!json.empty())
        used.insert(token.content);
      // `list[1:n]` is a slice.
      else if (brackets > 0)
        continue;
      json = json.empty() ? fromContext(token.content) : json;
      if (json.empty() && dialect == SqlDialect::Postgres)
        continue;
      if (json.empty())
        return failure("no context key gives the parameter " + quote(token.text) + " a value");
      statement.pieces.emplace_back(copied, token.text.begin() - copied);
      if (Error error = addValues(statement, &token - tokens.data(), json))
        return error;
      copied = token.text.end();
    }
    statement.pieces.emplace_back(copied, tokens.back().text.end() - copied);
    for (const SqlValue &value : statement.values)
      if (StringRef(value.text).contains('\0'))
        return failure("a value holds a NUL, which SQL text cannot");
    return statement;
  }

  bool usedAll() const { return used.size() == own.size(); }

private:
  StringRef fromContext(StringRef name) {
    if (const char *path = std::getenv("DIALC_CONTEXT"); path && !contextFile) {
      if (auto file = llvm::MemoryBuffer::getFile(path)) {
        contextFile = std::move(*file);
        readJson(contextFile->getBuffer(), 1, context, nullptr, maxJsonDepth + 2);
      }
    }
    const JsonValue *value = context.find(name);
    for (const JsonValue &member : context.members)
      if (!value && !name.empty() && variableFor(member.key) == variableFor(name))
        value = &member;
    return value ? value->written : StringRef();
  }

  SqlDialect dialect;
  llvm::StringMap<StringRef> own;
  llvm::StringSet<> used;
  std::unique_ptr<llvm::MemoryBuffer> contextFile;
  JsonValue context;
};

} // namespace

std::string SqlStatement::with(function_ref<std::string(const SqlValue &)> write) const {
  std::string text = pieces.front().str();
  // Blanks keep a value from joining its neighbours: `1-` and `-2` would make a comment.
  for (size_t index = 0; index < values.size(); ++index)
    text.append(" " + write(values[index]) + " ").append(pieces[index + 1]);
  return text;
}

Error forEachStatement(const BoundCommand &command, SqlDialect dialect,
                       function_ref<Error(const SqlStatement &)> run) {
  Binder binder(command, dialect);
  auto visitAll = [&](function_ref<Error(const SqlStatement &)> visit) {
    Error error = Error::success();
    splitSql(command.text, dialect, {}, [&](ArrayRef<SqlToken> tokens) {
      if (error)
        return;
      Expected<SqlStatement> statement = binder.bind(tokens);
      error = statement ? visit(*statement) : statement.takeError();
    });
    return error;
  };
  if (Error error = visitAll([](const SqlStatement &) { return Error::success(); }))
    return error;
  if (!binder.usedAll())
    return failure("a reference stands within quotes or a comment of a kind that takes no value");
  return visitAll(run);
}

void writeRow(raw_ostream &out, int columns, function_ref<StringRef(int)> cell) {
  for (int column = 0; column < columns; ++column)
    out << (column == 0 ? "" : "\t") << cell(column);
  out << '\n';
}

} // namespace dialc
