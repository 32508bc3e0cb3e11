#include "Report/Json.h"

namespace dialc {
namespace {

void writeRange(JsonWriter &json, Range range, Locator &locator) {
  Position begin = locator.locate(range.begin);
  Position end = locator.locate(range.end);
  json.field("line", begin.line);
  json.field("column", begin.column);
  json.field("endLine", end.line);
  json.field("endColumn", end.column);
}

void writeFix(JsonWriter &json, const Fix &fix, Locator &locator) {
  json.attribute("safe", fix.safety == Safety::Safe);
  json.attributeArray("edits", [&] {
    for (const Edit &edit : fix.edits)
      json.object([&] {
        writeRange(json, edit.range, locator);
        json.field("text", edit.text);
      });
  });
}

void writeFile(raw_ostream &out, const Source &source, ArrayRef<Diagnostic> diagnostics,
               const Style &) {
  Locator locator(source.text);
  for (const Diagnostic &diagnostic : diagnostics) {
    out << (&diagnostic == diagnostics.begin() ? "\n" : ",\n");
    JsonWriter json(out);
    writeDiagnostic(json, diagnostic, source, locator);
  }
}

} // namespace

void writeDiagnostic(JsonWriter &json, const Diagnostic &diagnostic, const Source &source,
                     Locator &locator) {
  json.object([&] {
    json.field("code", infoOf(diagnostic.code).name);
    json.field("severity", nameOf(diagnostic.severity));
    json.field("message", diagnostic.message);
    json.field("help", diagnostic.help);
    json.field("file", source.name);
    writeRange(json, diagnostic.range, locator);
    json.stringsField("nodes", diagnostic.nodes);
    json.attributeArray("notes", [&] {
      for (const Note &note : diagnostic.notes)
        json.object([&] {
          json.field("message", note.message);
          writeRange(json, note.range, locator);
        });
    });
    if (diagnostic.fix)
      json.attributeObject("fix", [&] { writeFix(json, *diagnostic.fix, locator); });
  });
}

const Format jsonFormat = {
    "json",
    [](raw_ostream &out) { out << R"({"format":"dialc-diagnostics","version":1,"diagnostics":[)"; },
    writeFile, ",",
    [](raw_ostream &out, const Totals &totals) { out << "\n],\"files\":" << totals.files << "}\n"; }};

} // namespace dialc
