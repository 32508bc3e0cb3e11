#include "IR/RowQueries.h"

#include "Commands/Sql/Lexer.h"
#include "IR/Words.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

bool negates(StringRef word) { return isListed(word, WordList::Negation); }

bool asksWhetherFound(const Graph &graph, NodeId node) {
  auto has = [&](Side side, WordList list) {
    return llvm::any_of(graph.yieldsOf(node), [&](const Yield &yield) {
      StringRef name = graph[yield.event].name;
      // The second of `absent present` is a failure name too, but must not fire without rows.
      bool needsNegation = side == Side::Negative && list == WordList::Presence;
      return yield.when.side == side && !yield.implicit && endsInListed(name, list) &&
             (!needsNegation || llvm::any_of(wordsOf(name), negates));
    });
  };
  // In `data:complete data:missing`, it may be the rows that are the bad news.
  return has(Side::Negative, WordList::Presence) ||
         (has(Side::Positive, WordList::Presence) && has(Side::Negative, WordList::Absence));
}

bool endsWithQuery(StringRef text) {
  bool isQuery = false;
  splitSql(text, SqlDialect::Postgres, {}, [&](ArrayRef<SqlToken> statement) {
    auto has = [&](std::initializer_list<StringRef> words) {
      return llvm::any_of(statement, [&](const SqlToken &token) { return token.isOneOf(words); });
    };
    if (!statement.front().isOneOf({"commit", "end"}))
      isQuery = statement.front().is("select") || has({"returning"}) ||
                (statement.front().is("with") && !has({"insert", "update", "delete", "merge"}));
  });
  return isQuery;
}

} // namespace

bool saysNoRows(const Graph &graph, const Yield &yield) {
  StringRef name = graph[yield.event].name;
  return endsInListed(name, WordList::Presence) || endsInListed(name, WordList::Absence);
}

bool needsRows(const Graph &graph, NodeId step) {
  if (graph[step].env != Env::Sql)
    return false;
  bool isAlone = graph[graph[step].scope].nodes.size() == 1;
  return (asksWhetherFound(graph, step) ||
          (isAlone && asksWhetherFound(graph, graph.blockOf(step)))) &&
         endsWithQuery(textValue(*graph[step].item));
}

} // namespace dialc
