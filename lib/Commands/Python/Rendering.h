// The text that an expression of a `python` step gives, as far as the step spells it out.
#pragma once

#include "Commands/Python/Flow.h"

namespace dialc {

/// Each value is a slot in the text, and whatever else is unknown is a variable of the shell.
struct Rendering {
  std::string text;
  std::vector<Slot> slots;
  /// One for each slot.
  std::vector<PythonValue> values;
  bool isLiteral = true;

  void appendValue(const PythonValue &value);
  void append(const Rendering &other);
};

enum class RenderAs : uint8_t {
  Text,
  /// The expression is a list of arguments, and each becomes one quoted word of a shell.
  Words,
};

/// A variable that is assigned several times gives a rendering for each.
std::vector<Rendering> render(const PythonSource &source, const PythonFlow &flow,
                              TokenSpan expression, RenderAs form);

} // namespace dialc
