#include "Report/Format.h"

#include "Basic/Failure.h"
#include "Basic/Text.h"

namespace dialc {
namespace {

const Format *const formats[] = {
#define FORMAT(name) &name##Format,
#include "Report/Formats.def"
};

} // namespace

void Totals::add(const Totals &other) {
  files += other.files;
  errors += other.errors;
  warnings += other.warnings;
  fixable += other.fixable;
  fixed += other.fixed;
}

Totals totalsOf(const Diagnostics &diagnostics, Safety leastSafe) {
  size_t fixable = llvm::count_if(
      diagnostics, [&](const Diagnostic &d) { return d.fix && d.fix->safety <= leastSafe; });
  return {1, diagnostics.count(Severity::Error), diagnostics.count(Severity::Warning), fixable};
}

std::string formatNames() {
  std::vector<std::string> names;
  for (const Format *format : formats)
    names.push_back(format->name.str());
  return listOf(names, "or");
}

Expected<const Format *> parseFormat(StringRef name) {
  for (const Format *format : formats)
    if (format->name == name)
      return format;
  return failure("unknown format " + quote(name) + "; use " + formatNames());
}

} // namespace dialc
