#include "Report/GitHub.h"

#include "Basic/Scan.h"
#include "Basic/Text.h"
#include "Report/Format.h"

#include "llvm/ADT/StringExtras.h"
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

void writeAnnotations(raw_ostream &out, const Source &source, ArrayRef<Diagnostic> diagnostics,
                      const Style &) {
  Annotator annotator(out, source);
  for (const Diagnostic &diagnostic : diagnostics)
    annotator.write(diagnostic);
}

} // namespace

Annotator::Annotator(raw_ostream &out, const Source &source)
    : out(out), locator(source.text), file(escapeProperty(source.name)) {}

void Annotator::begin(Severity severity, Range range, StringRef title) {
  Position first = locator.locate(range.begin);
  Position end = locator.locate(range.end);
  out << "::" << nameOf(severity) << " file=" << file << ",line=" << Decimal{first.line}
      << ",endLine=" << Decimal{end.line};
  // The runner accepts columns only within one line.
  if (first.line == end.line)
    out << ",col=" << Decimal{first.column} << ",endColumn=" << Decimal{end.column};
  out << ",title=dialc " << title << "::";
}

void Annotator::write(const Diagnostic &diagnostic) {
  begin(diagnostic.severity, diagnostic.range, infoOf(diagnostic.code).name);
  writeData(out, diagnostic.message);
  for (const Note &note : diagnostic.notes)
    writeData(out << "%0Aline " << Decimal{locator.locate(note.range.begin).line} << ": ",
              note.message);
  if (!diagnostic.help.empty())
    writeData(out << "%0Ahelp: ", diagnostic.help);
  out << '\n';
}

void Annotator::writeLines(Severity severity, Range range, StringRef title, StringRef lines) {
  begin(severity, range, title);
  llvm::ListSeparator separator("%0A");
  for (StringRef line : llvm::split(lines.rtrim('\n'), '\n'))
    writeData(out << separator, line);
  out << '\n';
}

constexpr Format githubFormat = {
    "github", [](raw_ostream &) {}, writeAnnotations, "", [](raw_ostream &, const Totals &) {},
    true};

} // namespace dialc
