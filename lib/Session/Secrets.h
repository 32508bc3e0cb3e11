// Values that a step may use, and that are never shown or written down.
#pragma once

#include "Basic/LLVM.h"

#include <string>
#include <vector>

namespace dialc {

class Secrets {
public:
  /// A value of fewer than 8 bytes is not masked, since it would match ordinary text.
  void add(StringRef name, StringRef value);

  /// The text with `[masked NAME]` for each secret, as it is or as JSON, a URL or Base64 has it.
  std::string mask(StringRef text) const;
  /// As `mask`, and the result is still JSON.
  std::string maskJson(StringRef json) const;
  /// Whether the text has the replacement of some secret, perhaps of an earlier run.
  static bool showsMask(StringRef text) { return text.contains(maskStart); }
  /// For a stream: removes and masks all of `pending` but an end that may be the start of a secret.
  std::string takeMasked(std::string &pending) const;

  /// How many bytes at the end of the text could be the start of a secret.
  size_t partialAtEnd(StringRef text) const;
  /// How many bytes at its start could be the end of one.
  size_t partialAtStart(StringRef text) const;

private:
  static constexpr StringRef maskStart = "[masked ";

  struct Spelling {
    std::string text;
    std::string replacement;
  };

  struct Match {
    size_t begin, end;
    StringRef replacement;
  };

  /// In order. Those that overlap are one.
  std::vector<Match> matchesIn(StringRef text) const;

  std::vector<Spelling> spellings;
  /// Base64 forms, which match across line ends.
  std::vector<Spelling> base64Spellings;
  size_t longestBase64 = 0;
};

/// The `user:password` of a URL; empty if it has no password.
StringRef loginIn(StringRef url);

/// Whether an environment variable's name says that its value is a secret.
bool namesSecret(StringRef variable);

} // namespace dialc
