#include "Report/Feedback.h"

#include "Basic/Locator.h"
#include "Basic/Text.h"
#include "Report/Snippet.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace dialc {
namespace {

constexpr StringRef opening = "Your reply was not used, and nothing in it ran. Correct the "
                              "following, and send the whole reply again.\n";
constexpr size_t mostFaults = 20;
constexpr size_t mostNotes = 3;

std::vector<const Diagnostic *> faultsOf(const Diagnostics &diagnostics) {
  Severity worst = diagnostics.hasErrors() ? Severity::Error : Severity::Warning;
  std::vector<const Diagnostic *> faults;
  for (const Diagnostic &diagnostic : diagnostics)
    if (diagnostic.severity == worst)
      faults.push_back(&diagnostic);
  return faults;
}

void writeHeading(raw_ostream &out, const Diagnostic &fault, Locator &locator) {
  out << "line " << locator.lineOf(fault.range.begin) << ": " << printable(fault.message) << " ["
      << infoOf(fault.code).name << "]";
}

} // namespace

std::string feedbackOn(const Source &source, const Diagnostics &diagnostics) {
  std::vector<const Diagnostic *> faults = faultsOf(diagnostics);
  Locator locator(source.text);
  return printed([&](raw_ostream &out) {
    out << opening;
    for (const Diagnostic *fault : ArrayRef<const Diagnostic *>(faults).take_front(mostFaults)) {
      writeHeading(out << "- ", *fault, locator);
      out << '\n';
      // A model cannot count lines, so it gets the line itself.
      if (Snippet snippet = snippetOf(source.text, fault->range); !isAllBlank(snippet.line))
        out << "  in: " << trimBlanks(snippet.line) << '\n';
      for (const Note &note : ArrayRef<Note>(fault->notes).take_front(mostNotes))
        out << "  note: line " << locator.lineOf(note.range.begin) << ": "
            << printable(note.message) << '\n';
      if (!fault->help.empty())
        out << "  help: " << printable(fault->help) << '\n';
    }
    if (faults.size() > mostFaults)
      out << "- and " << faults.size() - mostFaults << " more\n";
  });
}

std::string feedbackOn(StringRef fault) { return (opening + "- " + printable(fault) + "\n").str(); }

std::string summaryOf(const Source &source, const Diagnostics &diagnostics) {
  std::vector<const Diagnostic *> faults = faultsOf(diagnostics);
  Locator locator(source.text);
  return printed([&](raw_ostream &out) {
    if (!faults.empty())
      writeHeading(out, *faults.front(), locator);
    if (faults.size() > 1)
      out << ", and " << faults.size() - 1 << " more";
  });
}

} // namespace dialc
