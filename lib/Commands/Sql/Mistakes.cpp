#include "Commands/Sql/Mistakes.h"

#include "Basic/Text.h"
#include "Commands/Slots.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

using Kind = SqlToken::Kind;
using Tokens = ArrayRef<SqlToken>;

class MistakeFinder {
public:
  MistakeFinder(StringRef text, CommandFacts &facts) : text(text), facts(facts) {}

  void visit(Tokens statement) {
    constexpr size_t longestCommand = 20;
    const SqlToken &first = statement.front();
    if (first.isOneOf({"psql", "sqlite3", "mysql"}))
      refuse(first.text, "this is a shell command, and the step runs SQL",
             R"(keep only the SQL, or give the step env="shell")");
    else if (first.isOneOf({".", "\\"}))
      fail(text.substr(rangeIn(text, first.text).begin, longestCommand).take_until(isBlank),
           "is a command of a database's own client, and no SQL",
           "query sqlite_master or information_schema; or run that client in a shell step");
    else if (first.isOneOf({"begin", "start"}))
      openedBy = first.text;
    else if (first.isOneOf({"commit", "end", "abort", "rollback"}) &&
             llvm::none_of(statement, [](const SqlToken &token) { return token.is("to"); }))
      openedBy = {};
    // These have parameters of their own.
    if (!first.is("prepare") && !createsRoutine(statement))
      visitOperands(statement);
  }

  void finish() {
    if (!openedBy.empty())
      fail(openedBy, "opens a transaction that this step does not end",
           "each step has a connection of its own: put BEGIN, the statements and COMMIT in one");
  }

private:
  void visitOperands(Tokens statement) {
    size_t brackets = 0;
    for (size_t index = 1; index < statement.size(); ++index) {
      const SqlToken &before = statement[index - 1], &token = statement[index];
      Tokens rest = statement.drop_front(index + 1);
      brackets += token.is("[") ? 1 : (token.is("]") ? -1 : 0);
      // `list[1:n]` is a slice, and `'key':value` a member.
      if (token.kind == Kind::Parameter && token.text.front() == ':') {
        if (brackets == 0 && before.kind != Kind::String)
          facts.parameters.push_back(
              {VariableUse::Kind::Read, token.content.str(), rangeIn(text, token.text)});
      } else if (StringRef mark = positionalParameter(before, token, rest); !mark.empty()) {
        fail(mark, "is a parameter that nothing fills", "write the value, or a {{reference}}");
      } else if (token.is("<") && rest.size() > 1 && rest[0].kind == Kind::Word &&
                 rest[1].is(">") && adjoin(token, rest[0]) && adjoin(rest[0], rest[1]) &&
                 (before.kind == Kind::Symbol || !adjoin(before, token))) {
        StringRef tag(token.text.begin(), rest[0].text.size() + 2);
        refuse(tag, quote(tag) + " is a placeholder, and no SQL",
               "write the real name or value, or ask for it and use {{ID}}");
      }
    }
  }

  /// `?` or `$1`; empty for any other token. After an operand, `?` is an operator of PostgreSQL.
  static StringRef positionalParameter(const SqlToken &before, const SqlToken &token, Tokens rest) {
    if (token.is("$") && !rest.empty() && adjoin(token, rest[0]) && llvm::isDigit(rest[0].text[0]))
      return {token.text.begin(), rest[0].text.size() + 1};
    bool isOperand = token.kind != Kind::String && token.text == "?" &&
                     before.isOneOf({"=", "<", ">", "(", ",", "select", "like", "limit"});
    return isOperand ? token.text : "";
  }

  void refuse(StringRef part, const Twine &message, StringRef help) {
    if (facts.faults.empty())
      facts.faults.push_back({rangeIn(text, part), message.str(), help.str()});
  }

  void fail(StringRef part, StringRef why, StringRef help) {
    if (!facts.failure)
      facts.failure = {rangeIn(text, part), quote(part) + " " + why.str() + ", so the step fails",
                       help.str()};
  }

  StringRef text;
  CommandFacts &facts;
  /// The first word of the statement that began the open transaction.
  StringRef openedBy;
};

} // namespace

void noteSqlMistakes(const SqlStatements &statements, CommandFacts &facts) {
  MistakeFinder finder(statements.text, facts);
  statements.forEach([&](Tokens statement) { finder.visit(statement); });
  finder.finish();
}

} // namespace dialc
