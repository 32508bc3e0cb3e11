// JSON Schema's patterns and formats, matched by PCRE2 with a limit on its work.
#pragma once

#include "Basic/LLVM.h"

#include <optional>

struct pcre2_real_code_8; // NOLINT(readability-identifier-naming)

namespace dialc {

/// An ECMAScript regular expression. Threads may share one.
class Pattern {
public:
  explicit Pattern(StringRef source);
  Pattern(const Pattern &) = delete;
  Pattern &operator=(const Pattern &) = delete;
  ~Pattern();

  /// False for a malformed pattern, and for one that PCRE2 has no form for.
  bool isSupported() const { return code != nullptr; }
  /// Whether the pattern, which must be supported, matches anywhere in the text. There is no answer
  /// if that takes more steps than a limit that is linear in the size of the text.
  std::optional<bool> matches(StringRef text) const;

private:
  pcre2_real_code_8 *code;
};

/// A value of the keyword `format` that dialc enforces.
struct StringFormat {
  StringRef name;
  StringRef example;
  StringRef pattern;
};

const StringFormat *formatNamed(StringRef name);

} // namespace dialc
