// Values that a step may use, and that are never shown or written down.
#pragma once

#include "Basic/LLVM.h"

#include <map>
#include <string>
#include <vector>

namespace dialc {

/// Environment variables, by name.
using Variables = std::map<std::string, std::string, std::less<>>;

class Secrets {
public:
  /// For a value that the host calls a secret, however short it is.
  void add(StringRef name, StringRef value);
  /// For one that only looks like a secret. With fewer than 8 bytes it would match ordinary text.
  void addIfLong(StringRef name, StringRef value);
  /// Adds each variable whose name says that it is a secret, and the password of each URL.
  void addEnvironment(const Variables &environment);
  bool empty() const { return spellings.empty(); }

  /// The text with `[masked NAME]` for each secret: as it is, as JSON, a URL, Base64, the shell or
  /// Python has it, or shortened with an ellipsis.
  std::string mask(StringRef text) const;
  static std::string maskFor(StringRef name);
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

  void addSpellings(StringRef text, const std::string &replacement);
  void addLoose(StringRef text, const std::string &replacement);
  void addShortened(StringRef text, std::vector<Match> &matches) const;
  /// In order. Those that overlap are one.
  std::vector<Match> matchesIn(StringRef text) const;

  std::vector<Spelling> spellings;
  /// These match whatever line ends, quotes and backslashes stand among their bytes.
  std::vector<Spelling> looseSpellings;
  size_t longestLoose = 0;
};

/// The `user:password` of a URL; empty if it has no password.
StringRef loginIn(StringRef url);

} // namespace dialc
