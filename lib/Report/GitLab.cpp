// GitLab's Code Quality report.
#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Report/Format.h"
#include "Report/Snippet.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/MD5.h"

namespace dialc {
namespace {

using Fingerprint = llvm::SmallString<32>;

/// GitLab shows only one of several equal fingerprints, so `occurrence` counts the repeats.
Fingerprint fingerprintOf(StringRef path, StringRef identity, unsigned occurrence) {
  llvm::MD5 hash;
  hash.update(llvm::SmallString<256>({path, "\n", identity, "\n", std::to_string(occurrence)}));
  llvm::MD5::MD5Result result;
  hash.final(result);
  Fingerprint digits;
  llvm::toHex(ArrayRef<uint8_t>(&result[0], sizeof result), true, digits);
  return digits;
}

void writeIssues(raw_ostream &out, const Source &source, ArrayRef<Diagnostic> diagnostics,
                 const Style &) {
  Locator locator(source.text);
  const std::string &path = source.name;
  llvm::BumpPtrAllocator identities;
  llvm::DenseMap<StringRef, unsigned> occurrences;
  llvm::SmallString<256> buffer;
  JsonWriter json(out);
  for (const Diagnostic &diagnostic : diagnostics) {
    StringRef code = infoOf(diagnostic.code).name;
    // The line's text and not its number, so that a fault that moves is still the same fault.
    buffer.assign({code, " ", trimBlanks(snippetOf(source.text, diagnostic.range).line)});
    StringRef identity = buffer.str().copy(identities);
    buffer = diagnostic.message;
    if (!diagnostic.help.empty())
      buffer.append({" (", diagnostic.help, ")"});
    json.newLine().object([&] {
      json.key("description").string(buffer);
      json.key("check_name").string(code);
      json.key("fingerprint").string(fingerprintOf(path, identity, occurrences[identity]++));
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

constexpr Format gitlabFormat = {"gitlab",
                                 [](raw_ostream &out) { out << '['; },
                                 writeIssues,
                                 ",",
                                 [](raw_ostream &out, const Totals &) { out << "\n]\n"; },
                                 true};

} // namespace dialc
