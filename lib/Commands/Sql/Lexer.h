// Splits SQL into tokens and statements, as SQLite or PostgreSQL does.
#pragma once

#include "Commands/Command.h"

namespace dialc {

enum class SqlDialect : uint8_t { Postgres, Sqlite };

struct SqlToken {
  enum class Kind : uint8_t {
    Word,
    /// `'…'`, `E'…'` or `$tag$…$tag$`.
    String,
    /// `"…"`, or one of SQLite's other quoted names.
    Identifier,
    /// `:name`; on SQLite also `?`, `@name` and `$name`.
    Parameter,
    Slot,
    Symbol,
    /// A quote or a comment that never ends.
    Unclosed
  };
  Kind kind = Kind::Symbol;
  /// A view of the input.
  StringRef text;
  /// What stands between its quotes, or a parameter's name.
  StringRef content;

  /// Whether it is this keyword, in any case, or this symbol.
  bool is(StringRef wanted) const {
    if (text.size() != wanted.size() || (kind != Kind::Word && kind != Kind::Symbol))
      return false;
    return text.empty() || ((text[0] | 0x20) == (wanted[0] | 0x20) &&
                            (text == wanted || text.equals_insensitive(wanted)));
  }
  [[gnu::always_inline]] bool isOneOf(std::initializer_list<StringRef> wanted) const {
#pragma GCC unroll 16
    for (StringRef each : wanted)
      if (is(each))
        return true;
    return false;
  }
};

/// Whether `right` starts where `left` ends.
inline bool adjoin(const SqlToken &left, const SqlToken &right) {
  return left.text.end() == right.text.begin();
}

/// Calls `visit` with the tokens of each statement that has any, less its comments and its `;`. The
/// body of a trigger or a function stays in its statement.
void splitSql(StringRef text, SqlDialect dialect, ArrayRef<Slot> slots,
              function_ref<void(ArrayRef<SqlToken>)> visit);

/// What `splitSql` finds, kept for several readers.
class SqlStatements {
public:
  SqlStatements(StringRef text, SqlDialect dialect, ArrayRef<Slot> slots = {});

  template <typename Visit> void forEach(Visit visit) const {
    ArrayRef<SqlToken> rest = tokens;
    for (size_t size : sizes) {
      visit(rest.take_front(size));
      rest = rest.drop_front(size);
    }
  }

  StringRef text;

private:
  SmallVector<SqlToken, 32> tokens;
  SmallVector<size_t, 4> sizes;
};

/// Whether the statement creates a trigger, a function or a procedure.
bool createsRoutine(ArrayRef<SqlToken> statement);

} // namespace dialc
