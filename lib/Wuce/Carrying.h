// How DIAL carries what it has no words for, so that the way back to WUCE loses nothing.
#pragma once

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"

namespace dialc {

/// An unmapped action is a step with this before its domain as `env`.
constexpr llvm::StringLiteral unmappedPrefix = "wuce:";

/// A comment with this before a JSON object holds fields of the step that follows it.
constexpr llvm::StringLiteral commentPrefix = " wuce: ";

/// The same JSON value, with escapes for the characters that XML cannot hold.
inline std::string jsonForXml(StringRef json) { return replaceNonXml(json, jsonEscaped); }

} // namespace dialc
