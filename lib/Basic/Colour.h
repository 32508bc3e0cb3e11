// Colour on a terminal.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace dialc {

enum class Colour : uint8_t { Bold, Dim, Red, Green, Yellow, Cyan };

/// Wraps text in escape codes, so that it can be built apart from the stream that will show it.
struct Painter {
  bool enabled = false;

  StringRef start(Colour colour) const { return enabled ? codeOf(colour) : ""; }
  StringRef end() const { return enabled ? "\033[0m" : ""; }
  std::string operator()(Colour colour, const Twine &text) const {
    return (start(colour) + text + end()).str();
  }

private:
  static StringRef codeOf(Colour colour);
};

} // namespace dialc
