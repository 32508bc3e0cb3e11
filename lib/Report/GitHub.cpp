// Workflow commands, which GitHub Actions shows as annotations.
#include "Basic/Text.h"
#include "Report/Format.h"

#include "llvm/Support/raw_ostream.h"

namespace dialc {
namespace {

/// `printable` has left no line end to escape.
std::string escapeData(StringRef text) {
  return text.contains('%') ? replaceAll(printable(text), "%", "%25") : printable(text);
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
    out << "::" << nameOf(diagnostic.severity) << " file=" << file << ",line=" << begin.line
        << ",endLine=" << end.line;
    // The runner accepts columns only within one line.
    if (begin.line == end.line)
      out << ",col=" << begin.column << ",endColumn=" << end.column;
    out << ",title=dialc " << infoOf(diagnostic.code).name
        << "::" << escapeData(diagnostic.message);
    for (const Note &note : diagnostic.notes)
      out << "%0Aline " << locator.locate(note.range.begin).line << ": "
          << escapeData(note.message);
    if (!diagnostic.help.empty())
      out << "%0Ahelp: " << escapeData(diagnostic.help);
    out << '\n';
  }
}

} // namespace

const Format githubFormat = {
    "github", [](raw_ostream &) {}, writeFile, "", [](raw_ostream &, const Totals &) {}, true};

} // namespace dialc
