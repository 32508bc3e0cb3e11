// Tells whether text is JSON, without building it.
#pragma once

#include "Basic/Diagnostic.h"

namespace dialc {

constexpr size_t maxJsonDepth = 256;

struct JsonFault {
  enum class Kind : uint8_t { Malformed, Unfinished, TooDeep };
  Kind kind;
  size_t offset;
  std::string message;
  std::string help;
};

std::optional<JsonFault> checkJson(StringRef text);

} // namespace dialc
