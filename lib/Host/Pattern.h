// JSON Schema's patterns and formats, matched by RE2 in time that is linear in the text.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace re2 {
class RE2;
} // namespace re2

namespace dialc {

/// An ECMAScript regular expression, compiled on first use. Threads may share one.
class Pattern {
public:
  explicit Pattern(StringRef source);
  ~Pattern();

  /// False for a malformed pattern, or one that backtracks: a back-reference, or a look-around that
  /// does not stand right after a leading `^`.
  bool isSupported() const;
  /// Whether the pattern, which must be supported, matches anywhere in the text.
  bool matches(StringRef text) const;

private:
  struct Part {
    std::unique_ptr<re2::RE2> expression;
    bool mustMatch;
  };

  void compile() const;

  std::string source;
  mutable std::once_flag compiled;
  /// Each leading look-ahead, and then the rest.
  mutable std::vector<Part> parts;
};

/// A value of the keyword `format` that dialc enforces.
struct StringFormat {
  StringRef name;
  StringRef example;
  StringRef pattern;
};

const StringFormat *formatNamed(StringRef name);

} // namespace dialc
