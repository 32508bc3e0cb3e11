// A way to print diagnostics. Each lives in a file of its own, and Formats.def lists them.
#pragma once

#include "Basic/Diagnostic.h"
#include "Basic/Locator.h"

namespace dialc {

struct Totals {
  size_t files = 0;
  size_t errors = 0;
  size_t warnings = 0;
  size_t fixable = 0;
  size_t fixed = 0;

  /// With `strict`, a warning fails too.
  bool fails(bool strict) const { return errors > 0 || (strict && warnings > 0); }
  void add(const Totals &other);
};

/// For one file. A fix counts if it is at least as safe as `leastSafe`.
Totals totalsOf(const Diagnostics &diagnostics, Safety leastSafe = Safety::Safe);

struct Style {
  bool colour = false;
  /// How many diagnostics of a file the text format shows; 0 for all.
  size_t mostPerFile = 100;
};

/// Files are written apart, on any thread, and joined in order.
struct Format {
  StringRef name;
  void (*begin)(raw_ostream &out);
  /// Not called for a file with no diagnostics.
  void (*writeFile)(raw_ostream &out, const Source &source, ArrayRef<Diagnostic> diagnostics,
                    const Style &style);
  /// What stands between the output of two files.
  StringRef separator;
  void (*end)(raw_ostream &out, const Totals &totals);
  /// The caller must name each source by its path within the repository.
  bool needsRepositoryPaths = false;
};

#define FORMAT(name) extern const Format name##Format;
#include "Report/Formats.def"

Expected<const Format *> parseFormat(StringRef name);
/// "text, json or …"
std::string formatNames();

} // namespace dialc
