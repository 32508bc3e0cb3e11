// SARIF 2.1.0, as GitHub code scanning takes it.
#include "Basic/JsonWriter.h"
#include "Basic/Scan.h"
#include "Basic/Text.h"
#include "Report/Format.h"

#include "llvm/ADT/SmallString.h"

namespace dialc {
namespace {

/// In a message, braces are placeholders, and `[text](target)` is a link.
void writeMessage(JsonWriter &json, StringRef text) {
  if (!hasAnyOf<'{', '}', ']'>(text))
    return json.object([&] { json.key("text").string(text); });
  bool mimicsLink = text.contains("](");
  std::string escaped;
  for (char c : text) {
    if (c == '{' || c == '}')
      escaped += c;
    else if (mimicsLink && (c == '[' || c == ']' || c == '\\'))
      escaped += '\\';
    escaped += c;
  }
  json.object([&] { json.key("text").string(escaped); });
}

void writeRule(JsonWriter &json, const CodeInfo &code) {
  json.key("id").string(code.name);
  writeMessage(json.key("shortDescription"), code.summary);
  writeMessage(json.key("fullDescription"), code.explanation);
  writeMessage(json.key("help"),
               (code.explanation + "\n\nWrong:\n" + code.wrong + "\nRight:\n" + code.right).str());
  json.key("defaultConfiguration").object([&] { json.key("level").string(nameOf(code.severity)); });
}

void begin(raw_ostream &out) {
  out << R"({"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",)"
      << R"("runs":[{"columnKind":"utf16CodeUnits","newlineSequences":["\r\n","\n","\r"],"tool":{"driver":)";
  JsonWriter json(out);
  json.object([&] {
    json.key("name").string("dialc");
    json.key("semanticVersion").string(DIALC_VERSION);
    json.key("rules").array([&] {
      for (const CodeInfo &code : allCodes())
        json.newLine().object([&] { writeRule(json, code); });
    });
  });
  out << R"(},"results":[)";
}

class ResultWriter {
public:
  ResultWriter(raw_ostream &out, const Source &source)
      : json(out), locator(source.text), uri(percentEncode(source.name, "/")) {}

  void write(const Diagnostic &diagnostic) {
    json.newLine().object([&] {
      json.key("ruleId").string(infoOf(diagnostic.code).name);
      json.key("ruleIndex").number(static_cast<int>(diagnostic.code));
      json.key("level").string(nameOf(diagnostic.severity));
      writeMessage(
          json.key("message"),
          llvm::SmallString<256>(
              {diagnostic.message, diagnostic.help.empty() ? "" : "\nhelp: ", diagnostic.help}));
      json.key("locations").array([&] { json.object([&] { writePlace(diagnostic.range); }); });
      json.key("relatedLocations").array([&] {
        for (const Note &note : diagnostic.notes)
          json.object([&] {
            json.key("id").number(&note - diagnostic.notes.data() + 1);
            writePlace(note.range);
            writeMessage(json.key("message"), note.message);
          });
      });
      if (diagnostic.fix)
        json.key("fixes").array([&] { json.object([&] { writeFix(diagnostic); }); });
    });
  }

private:
  void writeArtifact() {
    json.key("artifactLocation").object([&] { json.key("uri").string(uri); });
  }

  void writeRegion(Range range) {
    Position begin = locator.locate(range.begin);
    Position end = locator.locate(range.end);
    json.key("startLine").number(begin.line);
    json.key("startColumn").number(begin.utf16Column);
    json.key("endLine").number(end.line);
    json.key("endColumn").number(end.utf16Column);
  }

  void writePlace(Range range) {
    json.key("physicalLocation").object([&] {
      writeArtifact();
      json.key("region").object([&] { writeRegion(range); });
    });
  }

  void writeFix(const Diagnostic &diagnostic) {
    writeMessage(json.key("description"), diagnostic.help);
    json.key("artifactChanges").array([&] {
      json.object([&] {
        writeArtifact();
        json.key("replacements").array([&] {
          for (const Edit &edit : diagnostic.fix->edits)
            json.object([&] {
              json.key("deletedRegion").object([&] { writeRegion(edit.range); });
              json.key("insertedContent").object([&] { json.key("text").string(edit.text); });
            });
        });
      });
    });
  }

  JsonWriter json;
  Locator locator;
  std::string uri;
};

void writeResults(raw_ostream &out, const Source &source, ArrayRef<Diagnostic> diagnostics,
                  const Style &) {
  ResultWriter writer(out, source);
  for (const Diagnostic &diagnostic : diagnostics)
    writer.write(diagnostic);
}

} // namespace

constexpr Format sarifFormat = {
    "sarif", begin, writeResults, ",", [](raw_ostream &out, const Totals &) { out << "\n]}]}\n"; },
    true};

} // namespace dialc
