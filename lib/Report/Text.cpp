// Diagnostics for people, laid out as compilers do.
#include "Basic/Text.h"
#include "Basic/Colour.h"
#include "Basic/Scan.h"
#include "Report/Format.h"
#include "Report/Snippet.h"

#include "llvm/Support/raw_ostream.h"

namespace dialc {
namespace {

class TextWriter {
public:
  TextWriter(raw_ostream &out, const Source &source, const Style &style)
      : out(out), source(source), name(printable(source.name)), locator(source.text),
        paint{style.colour} {}

  void write(const Diagnostic &diagnostic) {
    Colour colour = diagnostic.severity == Severity::Error ? Colour::Red : Colour::Yellow;
    uint32_t line = writeHeading(diagnostic.range, nameOf(diagnostic.severity), colour);
    out << paint.start(Colour::Bold);
    writePrintable(diagnostic.message)
        << paint.end() << " [" << infoOf(diagnostic.code).name << "]\n";
    writeSnippet(out, source.text, diagnostic.range, line, paint, colour);
    for (const Note &note : diagnostic.notes) {
      line = writeHeading(note.range, "note", Colour::Cyan);
      writePrintable(note.message) << '\n';
      writeSnippet(out, source.text, note.range, line, paint, Colour::Cyan);
    }
    if (diagnostic.help.empty())
      return;
    out << "  " << paint.start(Colour::Green) << "help:" << paint.end() << ' ';
    writePrintable(diagnostic.help) << '\n';
  }

  void writeOmitted(size_t count) {
    out << name << ": " << count << " more not shown; --max-diagnostics=0 shows all\n";
  }

private:
  raw_ostream &writePrintable(StringRef text) {
    return isPrintableAscii(text) ? out << text : out << printable(text);
  }

  /// Returns the line's number.
  uint32_t writeHeading(Range range, StringRef label, Colour colour) {
    Position position = locator.locate(range.begin);
    out << paint.start(Colour::Bold) << name << ':' << Decimal{position.line} << ':'
        << Decimal{position.column} << ':' << paint.end() << ' ' << paint.start(colour) << label
        << ':' << paint.end() << ' ';
    return position.line;
  }

  raw_ostream &out;
  const Source &source;
  std::string name;
  Locator locator;
  Painter paint;
};

void writeExcerpts(raw_ostream &out, const Source &source, ArrayRef<Diagnostic> diagnostics,
                   const Style &style) {
  size_t room = style.mostPerFile == 0 ? diagnostics.size() : style.mostPerFile;
  auto isError = [](const Diagnostic &diagnostic) {
    return diagnostic.severity == Severity::Error;
  };
  // Warnings must not crowd out the errors that fail the check.
  size_t errorsLeft = std::min<size_t>(room, llvm::count_if(diagnostics, isError));
  size_t warningsLeft = room - errorsLeft;
  TextWriter writer(out, source, style);
  for (const Diagnostic &diagnostic : diagnostics)
    if (size_t &left = isError(diagnostic) ? errorsLeft : warningsLeft; left > 0) {
      --left;
      writer.write(diagnostic);
    }
  if (diagnostics.size() > room)
    writer.writeOmitted(diagnostics.size() - room);
}

void writeCount(raw_ostream &out, const Totals &totals) {
  out << countOf(totals.files, "file") << " checked: " << countOf(totals.errors, "error") << ", "
      << countOf(totals.warnings, "warning");
  if (totals.fixed > 0)
    out << "; " << totals.fixed << " fixed";
  else if (totals.fixable > 0)
    out << "; --fix mends " << totals.fixable;
  out << '\n';
}

} // namespace

constexpr Format textFormat = {"text", [](raw_ostream &) {}, writeExcerpts, "", writeCount};

} // namespace dialc
