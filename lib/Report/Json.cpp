#include "Report/Json.h"

namespace dialc {
namespace {

void writeRange(JsonWriter &json, Range range, Locator &locator) {
  Position begin = locator.locate(range.begin);
  Position end = locator.locate(range.end);
  json.key("line").number(begin.line);
  json.key("column").number(begin.column);
  json.key("endLine").number(end.line);
  json.key("endColumn").number(end.column);
}

void writeFix(JsonWriter &json, const Fix &fix, Locator &locator) {
  json.key("safe").boolean(fix.safety == Safety::Safe);
  json.key("edits").array([&] {
    for (const Edit &edit : fix.edits)
      json.object([&] {
        writeRange(json, edit.range, locator);
        json.key("text").string(edit.text);
      });
  });
}

void writeEntries(raw_ostream &out, const Source &source, ArrayRef<Diagnostic> diagnostics,
                  const Style &) {
  Locator locator(source.text);
  JsonWriter json(out);
  for (const Diagnostic &diagnostic : diagnostics)
    writeDiagnostic(json.newLine(), diagnostic, source, locator);
}

} // namespace

void writeDiagnostic(JsonWriter &json, const Diagnostic &diagnostic, const Source &source,
                     Locator &locator) {
  json.object([&] {
    json.key("code").string(infoOf(diagnostic.code).name);
    json.key("severity").string(nameOf(diagnostic.severity));
    json.key("message").string(diagnostic.message);
    json.key("help").string(diagnostic.help);
    json.key("file").string(source.name);
    writeRange(json, diagnostic.range, locator);
    json.key("nodes").strings(diagnostic.nodes);
    json.key("notes").array([&] {
      for (const Note &note : diagnostic.notes)
        json.object([&] {
          json.key("message").string(note.message);
          writeRange(json, note.range, locator);
        });
    });
    if (diagnostic.fix)
      json.key("fix").object([&] { writeFix(json, *diagnostic.fix, locator); });
  });
}

constexpr Format jsonFormat = {
    "json",
    [](raw_ostream &out) { out << R"({"format":"dialc-diagnostics","version":1,"diagnostics":[)"; },
    writeEntries, ",",
    [](raw_ostream &out, const Totals &totals) {
      out << "\n],\"files\":" << totals.files << "}\n";
    }};

} // namespace dialc
