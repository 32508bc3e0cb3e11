#include "Report/Explanation.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

namespace dialc {
namespace {

void writeWrapped(raw_ostream &out, StringRef text, size_t width) {
  size_t column = 0;
  forEachWord(text, [&](StringRef word) {
    if (column > 0) {
      bool fits = column + 1 + word.size() <= width;
      out << (fits ? ' ' : '\n');
      column = fits ? column + 1 : 0;
    }
    out << word;
    column += word.size();
  });
  out << '\n';
}

void writeIndented(raw_ostream &out, StringRef text) {
  for (StringRef line : llvm::split(text.rtrim(), '\n'))
    out << "    " << line << '\n';
}

} // namespace

void writeCodeList(raw_ostream &out, ArrayRef<CodeInfo> codes) {
  for (const CodeInfo &code : codes)
    out << llvm::left_justify(code.name, 28) << llvm::left_justify(nameOf(code.severity), 9)
        << code.summary << '\n';
}

void writeExplanation(raw_ostream &out, const CodeInfo &code) {
  out << code.name << " (" << nameOf(code.severity) << "): " << code.summary << "\n\n";
  writeWrapped(out, code.explanation, 80);
  out << "\nWrong, for 'dialc " << code.command << "':\n\n";
  writeIndented(out, code.wrong);
  out << "\nRight:\n\n";
  writeIndented(out, code.right);
}

void writeCodesAsMarkdown(raw_ostream &out, ArrayRef<CodeInfo> codes) {
  out << "# Diagnostic codes\n\n`dialc explain CODE` prints the same text. Both are made from "
         "`lib/Basic/Codes.def`.\n\n| code | severity | meaning |\n| --- | --- | --- |\n";
  for (const CodeInfo &code : codes)
    out << "| [`" << code.name << "`](#" << code.name << ") | " << nameOf(code.severity) << " | "
        << code.summary << " |\n";
  for (const CodeInfo &code : codes) {
    StringRef fence = endsWith(code.command, ".json") ? "```json" : "```xml";
    out << "\n## " << code.name << "\n\n";
    writeWrapped(out, code.explanation, 120);
    out << "\nWrong, for `dialc " << code.command << "`:\n\n"
        << fence << " no-check\n"
        << code.wrong << "```\n\nRight:\n\n"
        << fence << '\n'
        << code.right << "```\n";
  }
}

void writeCodesAsJson(raw_ostream &out, ArrayRef<CodeInfo> codes) {
  JsonWriter json(out);
  json.array([&] {
    for (const CodeInfo &code : codes)
      json.newLine().object([&] {
        json.key("code").string(code.name);
        json.key("severity").string(nameOf(code.severity));
        json.key("summary").string(code.summary);
        json.key("explanation").string(code.explanation);
        json.key("command").string(code.command);
        json.key("wrong").string(code.wrong);
        json.key("right").string(code.right);
      });
  });
  out << '\n';
}

} // namespace dialc
