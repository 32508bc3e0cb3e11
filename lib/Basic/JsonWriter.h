// Streams JSON.
#pragma once

#include "Basic/LLVM.h"

#include "llvm/Support/JSON.h"

namespace dialc {

/// LLVM's writer, with strings that are neither copied nor checked twice, and are written in runs
/// rather than byte by byte. Invalid UTF-8 becomes U+FFFD.
class JsonWriter : public llvm::json::OStream {
public:
  using OStream::OStream;

  void string(StringRef text);
  void number(uint64_t number);

  void field(StringRef key, StringRef text) {
    attributeBegin(key);
    string(text);
    attributeEnd();
  }

  void field(StringRef key, uint64_t count) {
    attributeBegin(key);
    number(count);
    attributeEnd();
  }

  /// `json` must be one valid JSON value.
  void rawField(StringRef key, StringRef json) {
    attributeBegin(key);
    rawValue(json);
    attributeEnd();
  }

  template <typename Strings> void stringsField(StringRef key, const Strings &strings) {
    attributeArray(key, [&] {
      for (StringRef text : strings)
        string(text);
    });
  }
};

/// Writes the text as a JSON string, quotes included.
void writeJsonString(raw_ostream &out, StringRef text);

} // namespace dialc
