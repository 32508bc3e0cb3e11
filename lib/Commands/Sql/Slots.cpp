#include "Commands/Sql/Slots.h"

#include "Commands/Slots.h"

namespace dialc {
namespace {

using Kind = SqlToken::Kind;
using Tokens = ArrayRef<SqlToken>;

class SlotChecker {
public:
  SlotChecker(StringRef text, ArrayRef<Slot> slots, Tokens tokens, CommandFacts &facts)
      : text(text), slots(slots), tokens(tokens), facts(facts) {}

  void check() {
    struct Bracket {
      /// In any other bracket, FROM belongs to a function's call.
      bool isQuery;
      bool isInOrderBy = false;
    };
    SmallVector<Bracket, 8> open = {{!tokens.front().is("copy")}};
    for (index = 0; index < tokens.size(); ++index) {
      const SqlToken &token = tokens[index];
      if (token.is("("))
        open.push_back({tokenAt(1).isOneOf({"select", "delete", "with"})});
      else if (token.is(")") && open.size() > 1)
        open.pop_back();
      else if (token.isOneOf({"by", "limit", "offset", "on", "returning"}))
        open.back().isInOrderBy = token.is("by") && tokenAt(-1).is("order");
      for (const Slot &slot : slotsWithin(slots, rangeIn(text, token.text)))
        checkSlot(slot, open.back().isQuery, open.back().isInOrderBy && endsSortTerm());
    }
  }

private:
  /// Counted from the current token; an empty one outside the statement.
  SqlToken tokenAt(ptrdiff_t distance) const {
    size_t at = index + distance;
    return at < tokens.size() ? tokens[at] : SqlToken{};
  }

  bool isPartOfName(ptrdiff_t side) const {
    const SqlToken &own = tokens[index];
    SqlToken other = tokenAt(side);
    return (other.kind == Kind::Word || other.kind == Kind::Slot || other.is(".")) &&
           (adjoin(other, own) || adjoin(own, other));
  }

  bool isCodeString() const {
    return tokens.front().is("do") || tokenAt(-1).isOneOf({"execute", "program"}) ||
           (tokenAt(-1).is("as") && createsRoutine(tokens)) ||
           (tokenAt(-1).is("(") && tokenAt(-2).isOneOf({"query_to_xml", "ts_stat"})) ||
           (tokenAt(-1).isOneOf({"(", ","}) && (tokenAt(-2).isOneOf({"dblink", "dblink_exec"}) ||
                                                tokenAt(-4).isOneOf({"dblink", "dblink_exec"})));
  }

  bool isName(bool inQuery) const {
    SqlToken before = tokenAt(-1);
    return isPartOfName(-1) || isPartOfName(1) ||
           before.isOneOf({"join", "into", "update", "table", "truncate", "exists", "column",
                           "database", "::"}) ||
           (before.is("from") && inQuery && !tokenAt(-2).is("distinct")) ||
           (before.is("set") && tokenAt(1).is("=")) ||
           (before.is("by") && tokenAt(-2).isOneOf({"order", "group", "partition"}));
  }

  /// Whether the token is a whole term of a list, or follows its one name or its bracket.
  bool endsSortTerm() const {
    return (index + 1 == tokens.size() ||
            tokenAt(1).isOneOf({",", ")", "limit", "offset", "nulls"})) &&
           (tokenAt(-1).isOneOf({",", ")"}) ||
            (tokenAt(-1).kind != Kind::Symbol && tokenAt(-2).isOneOf({"by", ",", "."})));
  }

  bool isClause() const {
    bool endsClause = index + 1 == tokens.size() ||
                      tokenAt(1).isOneOf({")", "order", "group", "limit", "returning"});
    return index == 0 || tokenAt(-1).isOneOf({"explain", "analyze", "in"}) ||
           (tokenAt(-1).isOneOf({"where", "having"}) && endsClause);
  }

  /// `X'…'`, or an E string with a numbered escape.
  bool isEncodedString() const {
    const SqlToken &token = tokens[index];
    if (startsWithAnyCase(token.text, "e")) {
      for (size_t at = token.content.find('\\'); at != npos; at = token.content.find('\\', at + 2))
        if (StringRef("01234567xuU").contains(token.content[at + 1]))
          return true;
    }
    return adjoin(tokenAt(-1), token) &&
           (tokenAt(-1).isOneOf({"x", "b", "n"}) || (tokenAt(-1).is("&") && tokenAt(-2).is("u")));
  }

  void checkSlot(const Slot &slot, bool inQuery, bool sorts) {
    Kind kind = tokens[index].kind;
    std::string written = text.slice(slot.range.begin, slot.range.end).str();
    auto report = [&](StringRef role, const Twine &help) {
      facts.unsafeSlots.push_back({slot.range, written + " would be " + role.str(), help.str()});
    };
    if (kind != Kind::Identifier && isCodeString()) {
      if (!slot.isNumber)
        report("code that the database runs",
               "use the value in a plain statement, or pass it to a function as an argument");
    } else if (kind == Kind::String && isEncodedString()) {
      report("part of an encoded string", "join it to the string with ||");
    } else if (kind == Kind::Slot && (isName(inQuery) || (sorts && tokenAt(-1).is(",")))) {
      report("a name in the SQL", "put the whole name in double quotes, as \"" + written + "\"");
    } else if (kind == Kind::Slot && sorts) {
      report("the direction of a sort",
             "write ASC or DESC, with a step for each if both are needed");
    } else if (kind == Kind::Slot && isClause()) {
      report("SQL code", "write the SQL out, and use a reference for each single value, as in "
                         "WHERE id = " +
                             written);
    }
  }

  StringRef text;
  ArrayRef<Slot> slots;
  Tokens tokens;
  CommandFacts &facts;
  size_t index = 0;
};

} // namespace

void noteUnsafeSqlSlots(StringRef text, ArrayRef<Slot> slots, Tokens statement,
                        CommandFacts &facts) {
  SlotChecker(text, slots, statement, facts).check();
}

} // namespace dialc
