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

/// Writes two texts as the body of a diff, so that the lines which they share at both ends stand
/// once.
void writeRepair(raw_ostream &out, StringRef wrong, StringRef right) {
  SmallVector<StringRef> before(llvm::split(wrong.rtrim(), '\n'));
  SmallVector<StringRef> after(llvm::split(right.rtrim(), '\n'));
  size_t shorter = std::min(before.size(), after.size());
  size_t head = 0;
  while (head < shorter && before[head] == after[head])
    ++head;
  size_t tail = 0;
  while (head + tail < shorter && before.rbegin()[tail] == after.rbegin()[tail])
    ++tail;

  auto write = [&](char mark, ArrayRef<StringRef> lines) {
    for (StringRef line : lines)
      out << mark << line << '\n';
  };
  write(' ', ArrayRef<StringRef>(before).take_front(head));
  write('-', ArrayRef<StringRef>(before).drop_front(head).drop_back(tail));
  write('+', ArrayRef<StringRef>(after).drop_front(head).drop_back(tail));
  write(' ', ArrayRef<StringRef>(before).take_back(tail));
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
  out << "# Diagnostic codes\n\nEach example is wrong with its `-` lines, and right with its `+` "
         "lines.\n`dialc explain CODE` prints both in full. This page is made from "
         "`lib/Basic/Codes.def`.\n\n| code | severity | meaning |\n| --- | --- | --- |\n";
  for (const CodeInfo &code : codes)
    out << "| [`" << code.name << "`](#" << code.name << ") | " << nameOf(code.severity) << " | "
        << code.summary << " |\n";
  for (const CodeInfo &code : codes) {
    out << "\n## " << code.name << "\n\n```diff no-check\n";
    if (StringRef(code.command) != "check turn.dial")
      out << "# dialc " << code.command << '\n';
    writeRepair(out, code.wrong, code.right);
    out << "```\n\n";
    writeWrapped(out, code.explanation, 120);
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
