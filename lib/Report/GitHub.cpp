// Workflow commands, which GitHub Actions shows as annotations.
#include "Basic/Scan.h"
#include "Basic/Text.h"
#include "Report/Format.h"

#include "llvm/Support/raw_ostream.h"

namespace dialc {
namespace {

/// `printable` has left no line end to escape.
std::string escapeData(StringRef text) { return replaceAll(printable(text), "%", "%25"); }

void writeData(raw_ostream &out, StringRef text) {
  skipPrintableAscii<'%'>(text) == text.size() ? out << text : out << escapeData(text);
}

std::string escapeProperty(StringRef text) {
  return replaceAll(replaceAll(escapeData(text), ":", "%3A"), ",", "%2C");
}

void writeFile(raw_ostream &out, const Source &source, ArrayRef<Diagnostic> diagnostics,
               const Style &) {
  Locator locator(source.text);
  std::string file = escapeProperty(source.name);
  for (const Diagnostic &diagnostic : diagnostics) {
    Position begin = locator.locate(diagnostic.range.begin);
    Position end = locator.locate(diagnostic.range.end);
    out << "::" << nameOf(diagnostic.severity) << " file=" << file
        << ",line=" << Decimal{begin.line} << ",endLine=" << Decimal{end.line};
    // The runner accepts columns only within one line.
    if (begin.line == end.line)
      out << ",col=" << Decimal{begin.column} << ",endColumn=" << Decimal{end.column};
    writeData(out << ",title=dialc " << infoOf(diagnostic.code).name << "::", diagnostic.message);
    for (const Note &note : diagnostic.notes)
      writeData(out << "%0Aline " << Decimal{locator.locate(note.range.begin).line} << ": ",
                note.message);
    if (!diagnostic.help.empty())
      writeData(out << "%0Ahelp: ", diagnostic.help);
    out << '\n';
  }
}

} // namespace

const Format githubFormat = {
    "github", [](raw_ostream &) {}, writeFile, "", [](raw_ostream &, const Totals &) {}, true};

} // namespace dialc
