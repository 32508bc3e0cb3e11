// A diagnostic as data. lib/Report prints it.
#pragma once

#include "Basic/Codes.h"
#include "Basic/Source.h"

#include <optional>
#include <string>
#include <vector>

namespace dialc {

struct Note {
  Range range;
  std::string message;
};

struct Edit {
  Range range;
  std::string text;
};

/// The edits are in order, and do not overlap.
std::string applyEdits(StringRef text, ArrayRef<Edit> edits);

/// A safe fix gives a fault its one possible meaning, and never changes what a valid turn does.
enum class Safety : uint8_t { Safe, Guess };

struct Fix {
  Safety safety;
  /// In source order, and not overlapping.
  std::vector<Edit> edits;
};

/// The words of a diagnostic. Unlike a Twine, it takes over a string that was built for it.
struct DiagnosticText {
  DiagnosticText(std::string text) : text(std::move(text)) {}
  DiagnosticText(StringRef text) : text(text) {}
  DiagnosticText(const char *text) : text(text) {}
  DiagnosticText(const Twine &text);

  std::string text;
};

struct Diagnostic {
  Code code;
  Severity severity;
  Range range;
  std::string message;
  std::string help;
  std::vector<Note> notes;
  /// The full ids of the nodes that this concerns.
  std::vector<std::string> nodes;
  std::optional<Fix> fix;
  /// The element that the fault spoils. Within it, the codes that this one hides are not reported.
  Range subject;

  Diagnostic &withHelp(DiagnosticText words);
  Diagnostic &withNote(Range where, DiagnosticText words);
  Diagnostic &withNode(std::string id);
  Diagnostic &withSubject(Range element);
  /// Adds an edit to the fix.
  Diagnostic &withFix(Safety safety, Range where, DiagnosticText replacement);
};

class Diagnostics : public std::vector<Diagnostic> {
public:
  /// The result is valid until the next report.
  Diagnostic &report(Code code, Range range, DiagnosticText message);

  size_t count(Severity severity) const;
  bool hasErrors() const { return count(Severity::Error) > 0; }
  /// Whether one of them means that the input cannot be read.
  bool hasUnreadable() const;
  /// Looks only at those from index `first` on.
  void eraseIf(size_t first, function_ref<bool(const Diagnostic &)> test);
  void sortByPosition();
  /// Removes each diagnostic that one at least as severe hides; see `allHidings`.
  void removeHidden();
};

} // namespace dialc
