// GitLab's Code Quality report.
#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Report/Format.h"
#include "Report/Snippet.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MD5.h"

namespace dialc {
namespace {

std::string digest(const Twine &text) {
  llvm::MD5 hash;
  llvm::SmallString<256> buffer;
  hash.update(text.toStringRef(buffer));
  llvm::MD5::MD5Result result;
  hash.final(result);
  return llvm::toHex(ArrayRef<uint8_t>(&result[0], sizeof result), true);
}

void writeFile(raw_ostream &out, const Source &source, ArrayRef<Diagnostic> diagnostics,
               const Style &) {
  Locator locator(source.text);
  const std::string &path = source.name;
  llvm::StringMap<unsigned> occurrences;
  JsonWriter json(out);
  for (const Diagnostic &diagnostic : diagnostics) {
    StringRef code = infoOf(diagnostic.code).name;
    // The line's text and not its number, so that a fault that moves is still the same fault.
    // GitLab shows only one of several equal fingerprints, so repeats are counted.
    std::string identity =
        (code + " " + trimBlanks(snippetOf(source.text, diagnostic.range).line)).str();
    json.newLine().object([&] {
      json.key("description")
          .string(diagnostic.message +
                  (diagnostic.help.empty() ? "" : " (" + diagnostic.help + ")"));
      json.key("check_name").string(code);
      json.key("fingerprint")
          .string(digest(path + "\n" + identity + "\n" + Twine(occurrences[identity]++)));
      json.key("severity").string(diagnostic.severity == Severity::Error ? "major" : "minor");
      json.key("location").object([&] {
        json.key("path").string(path);
        json.key("lines").object(
            [&] { json.key("begin").number(locator.lineOf(diagnostic.range.begin)); });
      });
    });
  }
}

} // namespace

const Format gitlabFormat = {"gitlab",
                             [](raw_ostream &out) { out << '['; },
                             writeFile,
                             ",",
                             [](raw_ostream &out, const Totals &) { out << "\n]\n"; },
                             true};

} // namespace dialc
