#include "Wuce/Quoting.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Commands/Shell/Parse/Quoting.h"

namespace dialc {
namespace {

using Written = std::optional<std::string>;

template <Written (*Write)(StringRef)> Written ifString(const JsonValue &value) {
  return value.isString() ? Write(value.string) : std::nullopt;
}

Written word(StringRef text) { return shellQuote(text); }

Written path(StringRef text) {
  if (text == "~" || text == "~/")
    return text.str();
  if (text.consume_front("~/"))
    return "~/" + shellQuote(text);
  return startsWith(text, "-") ? shellQuote("./" + text.str()) : shellQuote(text);
}

/// Undoes `word` and `path`. It needs no shell parser, since only a text that they wrote is taken.
std::string readWord(StringRef text) {
  std::string home = text.consume_front("~/") ? "~/" : "";
  bool isQuoted = text.consume_front("'") && text.consume_back("'");
  return jsonString(home + (isQuoted ? replaceAll(text, R"('\'')", "'") : text.str()));
}

Written verbatim(StringRef text) { return text.str(); }

Written token(StringRef text) {
  return text.empty() || llvm::any_of(text, isBlank) ? Written() : text.str();
}

Written method(StringRef text) {
  static constexpr ByteSet capitals("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  return !text.empty() && capitals.hasAll(text) ? text.str() : Written();
}

Written sqlString(StringRef text) { return "'" + replaceAll(text, "'", "''") + "'"; }

std::string readSqlString(StringRef text) {
  return jsonString(replaceAll(text.slice(1, text.size() - 1), "''", "'"));
}

Written string(StringRef text) { return jsonString(text); }

Written number(const JsonValue &value) {
  return value.isNumber() ? value.written.str() : Written();
}

Written json(const JsonValue &value) { return compactJson(value.written); }

std::string readAsJson(StringRef text) { return text.str(); }

constexpr Quoting quotings[] = {
    {"path", ifString<path>, readWord},
    {"word", ifString<word>, readWord},
    {"text", ifString<verbatim>, jsonString},
    {"token", ifString<token>, jsonString},
    {"method", ifString<method>, jsonString},
    {"sql-string", ifString<sqlString>, readSqlString},
    {"string", ifString<string>, readAsJson},
    {"number", number, readAsJson},
    {"json", json, readAsJson},
};

} // namespace

ArrayRef<Quoting> allQuotings() { return quotings; }

} // namespace dialc
