// What `save` writes. It is a stored format, which docs/formats.md describes.
#pragma once

#include "Api/Compiler.h"

namespace dialc::api {

/// All that a turn needs to be compiled and replayed.
struct SavedTurn {
  std::string reply;
  ReplyOptions options;
  /// A JSON object: what earlier turns left.
  std::string context = "{}";
  /// What `Session::save` gave; empty for a turn that has not begun.
  std::string log;
  /// The envs whose steps need no consent. If it is not set, consent is the host's own business.
  std::optional<std::vector<std::string>> allow;
  /// What was mended to make `reply` of the model's text.
  std::vector<std::string> mendedFaults;
  /// These last until the host gives others. `allowDestructive` is a part of `allow`.
  bool allowDestructive = false, literalBraces = false;
  std::optional<int> replyLimit;

  std::string write(StringRef sessionLog) const;
  static SavedTurn read(StringRef saved);
};

} // namespace dialc::api
