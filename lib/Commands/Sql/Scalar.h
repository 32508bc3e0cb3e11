// One value on its way into a SQL statement.
#pragma once

#include "Basic/LLVM.h"

#include <optional>
#include <string>

namespace dialc {

struct SqlScalar {
  /// A text that is spelt as `true`, `12` or `9.50` is a Boolean or a Number; `007` is a Text.
  enum class Kind : uint8_t { Null, Boolean, Number, Text };
  Kind kind = Kind::Text;
  std::string text;
  /// It is a number in JSON, so its spelling does not count.
  bool isJsonNumber = false;
  /// The step has it in quotes.
  bool isQuoted = false;

  static SqlScalar of(StringRef json);

  /// The number in any spelling, such as `+5`, `08`, `.5` or `1e3`, as SQL writes it.
  std::optional<std::string> asNumber() const;
  bool isInteger() const;
  /// Whether SQLite would give the number back as it is spelt. `1.10` may be a version.
  bool survivesAsNumber() const;
  /// Whether it is an ISO 8601 month, date, time, or date and time.
  bool isDateOrTime() const;
};

/// `1, 2`, or `1 2`.
bool isListOfNumbers(StringRef text);

} // namespace dialc
