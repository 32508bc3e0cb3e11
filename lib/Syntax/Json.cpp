#include "Syntax/Json.h"

#include "Basic/Source.h"
#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

namespace dialc {
namespace {

using Json = nlohmann::json;
using Kind = JsonFault::Kind;

/// Says in the user's terms why the parser stopped at `at`.
JsonFault explain(StringRef text, size_t at, StringRef parserMessage) {
  auto malformed = [&](const Twine &message, StringRef help) {
    return JsonFault{Kind::Malformed, at, message.str(), help.str()};
  };
  if (parserMessage.contains("number overflow"))
    return malformed("the number is too large", "write it as a string");
  if (isAllBlank(text))
    return {Kind::Unfinished, 0, "there is no value", "write a JSON value, such as {}"};
  if (at >= text.size())
    return {Kind::Unfinished, text.rtrim().size() - 1, "it ends before its value is complete",
            "close every string, array and object"};
  if (parserMessage.contains("invalid string: control character"))
    return malformed("a string holds a raw line break or control character",
                     R"(close the string, or write the character as an escape such as \n)");
  if (parserMessage.contains("invalid string"))
    return malformed("a string holds an invalid escape", R"(write a backslash as \\)");

  StringRef found = characterAt(text, at);
  StringRef before = text.take_front(at).rtrim();
  if ((found == "]" || found == "}") && before.endswith(","))
    return {Kind::Malformed, before.size() - 1, "no value follows this comma", "remove the comma"};
  if (text.substr(at).startswith("```"))
    return malformed("a Markdown fence is no part of JSON", "remove the fence lines");
  if (found == "/" || text.substr(at).startswith("<!--"))
    return malformed("JSON has no comments", "remove the comment");
  if (found == "'" || found == "“" || found == "‘")
    return malformed("a string opens with " + found, "use straight double quotes");
  if (parserMessage.contains("expected end of input"))
    return malformed("text follows the value", "remove it, or put the values in an array");
  if (parserMessage.contains("parsing object key"))
    return malformed("a key was expected here", "write each key in double quotes");
  if (parserMessage.contains("parsing object separator"))
    return malformed("':' was expected here", "put a colon between a key and its value");
  if (parserMessage.contains("parsing value"))
    return malformed("a value was expected here",
                     "write a string in double quotes, a number, true, false or null");
  return malformed("a comma or a closing bracket was expected here",
                   R"(put a comma between values, and write a quote inside a string as \")");
}

/// The offset after the string that opens at `at`.
size_t skipString(StringRef json, size_t at) {
  for (;;) {
    at = json.find('"', at + 1);
    size_t backslashes = at - 1 - json.find_last_not_of('\\', at);
    if (backslashes % 2 == 0)
      return at + 1;
  }
}

/// The offset of the first byte from `at` that ends a string, or needs the parser's attention.
size_t skipHarmless(StringRef text, size_t at) {
  static constexpr ByteSet plain(
      [](unsigned char byte) { return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\'; });
  for (;;) {
    at = plain.skip(text, at);
    Character wide = at < text.size() && !llvm::isASCII(text[at])
                         ? decodeAt(text, at)
                         : Character{{}, Character::invalid};
    if (wide.point == Character::invalid)
      return at;
    at += wide.bytes.size();
  }
}

/// The parser gives no positions, so this follows it through the text whose skeleton it accepts.
class Builder {
public:
  Builder(StringRef text, size_t depth, JsonValue &root, function_ref<void(JsonValue &)> take)
      : text(text), depth(depth), root(root), take(take) {}

  void key(const std::string &fromEscape) {
    pending.writtenKey = nextToken(skipString(text, skipSeparators()));
    pending.key = contentOf(pending.writtenKey, fromEscape);
  }

  void scalar(JsonValue::Kind kind, const std::string *fromEscape) {
    size_t begin = skipSeparators();
    pending.kind = kind;
    pending.written =
        nextToken(fromEscape ? skipString(text, begin) : scalarBytes.skip(text, begin));
    if (fromEscape)
      pending.string = contentOf(pending.written, *fromEscape);
    add(pending);
    pending = {};
  }

  void open(JsonValue::Kind kind) {
    pending.kind = kind;
    pending.written = nextToken(skipSeparators() + 1);
    if (level++ < depth && kind == JsonValue::Kind::Object)
      pending.members.reserve(level == 1 ? 4 : 8);
    if (level <= depth + 1)
      stack.push_back(std::move(pending));
    pending = {};
  }

  void close() {
    const char *end = nextToken(skipSeparators() + 1).end();
    if (--level > depth)
      return;
    JsonValue value = stack.pop_back_val();
    value.written = {value.written.begin(), static_cast<size_t>(end - value.written.begin())};
    add(value);
  }

  void giveUp() {
    if (!stack.empty())
      root = std::move(stack.front());
  }

  size_t skipSeparators() { return at = separators.skip(text, at); }

private:
  static constexpr ByteSet separators{" \t\r\n,:"};
  static constexpr ByteSet scalarBytes{"+-.0123456789Eaeflnrstu"};

  StringRef nextToken(size_t end) { return text.slice(std::exchange(at, end), end); }

  /// The skeleton has a string only from its first escape on.
  StringRef contentOf(StringRef written, const std::string &fromEscape) {
    StringRef inside = written.drop_front().drop_back();
    if (fromEscape.empty() || level > depth)
      return inside;
    return *pending.decoded.emplace_back(
        std::make_unique<std::string>(inside.split('\\').first.str() + fromEscape));
  }

  void add(JsonValue &value) {
    if (level == 0)
      root = std::move(value);
    else if (level == 1 && take)
      take(value);
    else if (level <= depth)
      stack.back().members.push_back(std::move(value));
  }

  StringRef text;
  size_t depth;
  JsonValue &root;
  function_ref<void(JsonValue &)> take;
  size_t at = 0;
  size_t level = 0;
  JsonValue pending;
  SmallVector<JsonValue, 4> stack;
};

// NOLINTBEGIN(readability-identifier-naming): nlohmann_json names these methods.
struct Handler {
  using ValueKind = JsonValue::Kind;

  StringRef text;
  /// Null when the text is only checked.
  Builder *builder;
  size_t depthLimit;
  size_t level = 0;
  std::optional<JsonFault> fault;

  bool null() const { return scalar(ValueKind::Null); }
  bool boolean(bool) const { return scalar(ValueKind::Boolean); }
  bool number_integer(Json::number_integer_t) const { return scalar(ValueKind::Number); }
  bool number_unsigned(Json::number_unsigned_t) const { return scalar(ValueKind::Number); }
  bool number_float(Json::number_float_t, const std::string &) const {
    return scalar(ValueKind::Number);
  }
  bool string(std::string &content) const { return scalar(ValueKind::String, &content); }
  static bool binary(Json::binary_t &) { return false; }
  bool start_object(size_t) { return open(ValueKind::Object); }
  bool start_array(size_t) { return open(ValueKind::Array); }
  bool end_object() { return end_array(); }

  bool key(std::string &name) const {
    if (builder)
      builder->key(name);
    return true;
  }

  bool end_array() {
    --level;
    if (builder)
      builder->close();
    return true;
  }

  bool parse_error(size_t read, const std::string &token, const Json::exception &error) {
    // The parser quotes the user's text after its own words.
    StringRef message = StringRef(error.what()).split("; last read").first;
    bool wholeString = message.contains("unexpected string literal");
    size_t at = read - std::min(read, wholeString ? token.size() : 1);
    while (at > 0 && at < text.size() && isContinuationByte(text[at]))
      --at;
    fault = explain(text, at, error.what());
    return false;
  }

  bool scalar(ValueKind kind, std::string *content = nullptr) const {
    if (builder)
      builder->scalar(kind, content);
    return true;
  }

  bool open(ValueKind kind) {
    if (++level > depthLimit)
      fault = JsonFault{Kind::TooDeep, builder ? builder->skipSeparators() : 0,
                        "it nests more than " + std::to_string(maxJsonDepth) + " levels deep",
                        "flatten the data"};
    else if (builder)
      builder->open(kind);
    return !fault;
  }
};
// NOLINTEND(readability-identifier-naming)

std::optional<JsonFault> parse(StringRef text, Builder *builder, size_t depthLimit) {
  // The parser would skip a byte-order mark, and take a NUL for the end.
  if (text.startswith(utf8ByteOrderMark))
    return explain(text, 0, "parsing value");
  Handler handler{text, builder, depthLimit};
  Json::sax_parse(text.begin(), text.end(), &handler);
  if (size_t nul = text.find('\0'); nul != npos && !handler.fault)
    return explain(text, nul, "expected end of input");
  return handler.fault;
}

/// Text that is JSON just if `text` is: without its indentation, and without the characters of
/// each string up to its first escape. The parser is slow for each byte, and these are most of
/// them.
std::string skeletonOf(StringRef text) {
  std::string skeleton(text.size(), '\0');
  char *out = skeleton.data();
  for (size_t at = 0; at < text.size();) {
    char byte = *out++ = text[at++];
    if (isBlank(byte))
      at = skipBlanks(text, at);
    if (byte != '"')
      continue;
    bool escaped = false;
    for (at = skipHarmless(text, at); at < text.size();) {
      byte = *out++ = text[at++];
      if (byte == '"' && !escaped)
        break;
      escaped = byte == '\\' && !escaped;
    }
  }
  skeleton.resize(out - skeleton.data());
  return skeleton;
}

} // namespace

const JsonValue *JsonValue::find(StringRef name) const {
  if (isObject())
    for (const JsonValue &member : llvm::reverse(members))
      if (member.key == name)
        return &member;
  return nullptr;
}

StringRef JsonValue::stringAt(StringRef name) const {
  const JsonValue *member = find(name);
  return member ? member->string : StringRef();
}

std::optional<JsonFault> checkJson(StringRef text) {
  if (!parse(skeletonOf(text), nullptr, maxJsonDepth))
    return std::nullopt;
  JsonValue ignored;
  return readJson(text, 0, ignored);
}

std::optional<JsonFault> readJson(StringRef text, size_t depth, JsonValue &root,
                                  function_ref<void(JsonValue &)> take, size_t depthLimit) {
  Builder builder(text, depth, root, take);
  std::optional<JsonFault> fault = parse(skeletonOf(text), &builder, depthLimit);
  builder.giveUp();
  // Only the whole text can say where it is wrong.
  return !fault || fault->kind == Kind::TooDeep ? fault : parse(text, nullptr, depthLimit);
}

std::string compactJson(StringRef json) {
  static constexpr ByteSet bare([](char byte) { return byte != '"' && !isBlank(byte); });
  std::string compact;
  compact.reserve(json.size());
  for (size_t at = skipBlanks(json, 0); at < json.size(); at = skipBlanks(json, at)) {
    size_t end = json[at] == '"' ? skipString(json, at) : bare.skip(json, at);
    compact += json.slice(std::exchange(at, end), end);
  }
  return compact;
}

} // namespace dialc
