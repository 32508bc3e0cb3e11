// The names that a `python` step defines, and those that it uses and does not define.
#pragma once

#include "Commands/Python/Lexer.h"

namespace dialc {

/// Each is a view of the text, at the name's first such place.
struct PythonNames {
  /// Surely defined at the top level: by `=`, `import`, `def` or `class`.
  SmallVector<StringRef, 8> defined;
  /// Surely undefined: nothing in the text may define it, and it is not built in.
  std::vector<StringRef> undefined;
};

PythonNames findPythonNames(StringRef text, const PythonSource &source);

} // namespace dialc
