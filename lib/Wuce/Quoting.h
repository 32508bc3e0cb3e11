// The ways in which a value of `actionMeta` can stand in a command.
#pragma once

#include "Syntax/Json.h"

namespace dialc {

struct Quoting {
  StringRef name;
  /// The value in the target language; nothing if it is of the wrong type, or cannot stand there.
  std::optional<std::string> (*write)(const JsonValue &value);
  /// A guess at the JSON value that gave this text. The caller checks it by writing it again.
  std::string (*read)(StringRef text);
};

ArrayRef<Quoting> allQuotings();

} // namespace dialc
