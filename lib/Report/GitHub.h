// Workflow commands, which GitHub Actions shows as annotations.
#pragma once

#include "Basic/Diagnostic.h"
#include "Basic/Locator.h"

namespace dialc {

class Annotator {
public:
  Annotator(raw_ostream &out, const Source &source);

  void write(const Diagnostic &diagnostic);
  /// `title` needs no escapes.
  void writeLines(Severity severity, Range range, StringRef title, StringRef lines);

private:
  void begin(Severity severity, Range range, StringRef title);

  raw_ostream &out;
  Locator locator;
  std::string file;
};

} // namespace dialc
