// Checks a `python` step, and binds its values.
#pragma once

#include "Commands/Python/Lexer.h"

namespace dialc {

CommandFacts inspectPython(const PythonSource &source);

/// Each value becomes a literal in which all but letters and digits are escapes, so the bound text
/// stands alone. Every line keeps its number.
Expected<BoundCommand> bindPython(StringRef text, ArrayRef<Slot> slots,
                                  ArrayRef<std::string> values);

/// The strings in which Python reads `{{` as one brace, in order: f-strings, and those before
/// `.format`.
std::vector<Range> findPythonTemplates(StringRef text);

} // namespace dialc
