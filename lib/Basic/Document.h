// The JSON documents that dialc owns: protocol messages, options and stored formats. A user's JSON
// goes through Syntax/Json.h and Basic/JsonWriter.h instead, which keep numbers as they are
// written.
#pragma once

#include "Basic/LLVM.h"

#include <nlohmann/json.hpp>

namespace dialc {

using Json = nlohmann::ordered_json;

/// Compact, with U+FFFD for each byte that is no UTF-8.
inline std::string toText(const Json &document) {
  return document.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace dialc

template <> struct nlohmann::adl_serializer<llvm::StringRef> {
  // NOLINTNEXTLINE(readability-identifier-naming): nlohmann_json asks for this name.
  static void to_json(dialc::Json &json, llvm::StringRef text) { json = text.str(); }
};
