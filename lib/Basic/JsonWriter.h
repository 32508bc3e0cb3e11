// Streams compact JSON. llvm::json::OStream checks and copies every string and writes it a byte at
// a time, which would take longer than all the rest of `dialc plan`.
#pragma once

#include "Basic/Text.h"

#include "llvm/Support/raw_ostream.h"

#include <utility>

namespace dialc {

/// Writes the text as a JSON string. Invalid UTF-8 becomes U+FFFD, and whatever a terminal would
/// act on or XML cannot hold is escaped.
void writeJsonString(raw_ostream &out, StringRef text);
std::string jsonString(StringRef text);
/// The text as a JSON string, with no quotes around it.
std::string jsonEscaped(StringRef text);
/// `\uXXXX`, or two of those for a character beyond U+FFFF.
std::string unicodeEscape(char32_t point, bool upperCase = false);

class JsonWriter {
public:
  explicit JsonWriter(raw_ostream &out) : out(out) {}

  /// The next value is this key's.
  JsonWriter &key(StringRef name) {
    writeJsonString(next(), name);
    return afterKey();
  }
  /// A literal needs no escaping.
  template <size_t Size> [[gnu::always_inline]] JsonWriter &key(const char (&name)[Size]) {
    next() << '"' << StringRef(name, Size - 1) << '"';
    return afterKey();
  }

  /// Puts the next key or value on a line of its own.
  JsonWriter &newLine(unsigned indentation = 0) {
    (next() << '\n').indent(indentation);
    needsComma = false;
    return *this;
  }

  void string(StringRef text) { writeJsonString(next(), text); }
  void number(int64_t value) { next() << Decimal{value}; }
  void boolean(bool value) { next() << (value ? "true" : "false"); }
  /// `json` must be one valid value; or in an array, several with commas between them.
  void raw(StringRef json) { next() << json; }
  template <typename Members> void object(Members members) { nest('{', members, '}'); }
  template <typename Values> void array(Values values) { nest('[', values, ']'); }

  template <typename Strings> void strings(const Strings &texts) {
    array([&] {
      for (StringRef text : texts)
        string(text);
    });
  }

private:
  raw_ostream &next() { return std::exchange(needsComma, true) ? out << ',' : out; }

  JsonWriter &afterKey() {
    out << ':';
    needsComma = false;
    return *this;
  }

  template <typename Content> void nest(char opener, Content content, char closer) {
    next() << opener;
    needsComma = false;
    content();
    out << closer;
    needsComma = true;
  }

  raw_ostream &out;
  bool needsComma = false;
};

/// The text of one object, whose members `write` gives.
std::string jsonObject(function_ref<void(JsonWriter &)> write);

} // namespace dialc
