#include "Syntax/Json.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

namespace dialc {
namespace {

/// UTF-8, as the encoding that the Transcoder below reads a run at a time.
struct Utf8Runs : rapidjson::UTF8<> {};

} // namespace
} // namespace dialc

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names these methods.

/// The parser would copy each string a character at a time, and strings are most of any JSON. This
/// takes all up to the next escape at once, and copies nothing of a string that has no escape.
template <> struct rapidjson::Transcoder<dialc::Utf8Runs, rapidjson::UTF8<>> {
  template <typename Output> static bool Validate(MemoryStream &in, Output &out) {
    static constexpr dialc::ByteSet plain([](unsigned char byte) {
      return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\';
    });
    llvm::StringRef rest(in.src_, in.end_ - in.src_);
    size_t size = plain.skip(rest, 0);
    while (size < rest.size() && !llvm::isASCII(rest[size])) {
      dialc::Character wide = dialc::decodeAt(rest, size);
      if (wide.point == dialc::Character::invalid)
        break;
      size = plain.skip(rest, size + wide.bytes.size());
    }
    if (out.Length() > 0 || !rest.substr(size).startswith("\""))
      std::memcpy(out.Push(size), rest.data(), size);
    in.src_ += size;
    return size > 0;
  }

  template <typename Output> static bool Transcode(MemoryStream &in, Output &out) {
    return Validate(in, out);
  }
};

namespace dialc {
namespace {

using Kind = JsonValue::Kind;

/// Hands each token to the visitor as it is written. `decoded` is empty if a string has no escape.
template <typename Visitor>
struct Handler : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler<Visitor>> {
  Handler(StringRef text, Visitor &visitor, size_t depthLimit)
      : text(text), stream(text.data(), text.size()), visitor(visitor), depthLimit(depthLimit) {}

  bool Null() { return scalar(Kind::Null); }
  bool Bool(bool) { return scalar(Kind::Boolean); }
  bool RawNumber(const char *, unsigned, bool) { return scalar(Kind::Number); }
  bool StartObject() { return open(Kind::Object); }
  bool StartArray() { return open(Kind::Array); }
  bool EndObject(unsigned count) { return EndArray(count); }

  bool String(const char *decoded, unsigned size, bool) {
    return isWellFormed({decoded, size}) && scalar(Kind::String, {decoded, size});
  }

  bool Key(const char *decoded, unsigned size, bool) {
    if (!isWellFormed({decoded, size}))
      return false;
    visitor.key(takeUpTo(stream.Tell()), StringRef(decoded, size));
    return true;
  }

  // The iterative parser tells of a bracket before it takes it.
  bool EndArray(unsigned) {
    --level;
    visitor.close(takeUpTo(stream.Tell() + 1));
    return true;
  }

  bool open(Kind kind) {
    if (++level > depthLimit)
      return false;
    visitor.open(kind, takeUpTo(stream.Tell() + 1));
    return true;
  }

  bool scalar(Kind kind, StringRef decoded = {}) {
    visitor.scalar(kind, takeUpTo(stream.Tell()), decoded);
    return true;
  }

  /// The parser lets the second half of a surrogate pair pass alone.
  static bool isWellFormed(StringRef decoded) {
    const llvm::UTF8 *begin = decoded.bytes_begin();
    return !decoded.contains('\xED') || llvm::isLegalUTF8String(&begin, decoded.bytes_end());
  }

  size_t tokenBegin() const {
    static constexpr ByteSet separators(" \t\r\n,:");
    return separators.skip(text, taken);
  }

  StringRef takeUpTo(size_t end) {
    size_t begin = tokenBegin();
    taken = end;
    return {text.data() + begin, end - begin};
  }

  StringRef text;
  rapidjson::MemoryStream stream;
  Visitor &visitor;
  size_t depthLimit;
  size_t level = 0;
  size_t taken = 0;
};
// NOLINTEND(readability-identifier-naming)

/// Says in the user's terms why the parser stopped at `at`.
JsonFault explain(StringRef text, size_t at, rapidjson::ParseErrorCode code) {
  using namespace rapidjson;
  auto malformed = [&](const Twine &message, StringRef help) {
    return JsonFault{JsonFault::Kind::Malformed, at, message.str(), help.str()};
  };
  StringRef found = characterAt(text, at);
  switch (code) {
  case kParseErrorNumberTooBig:
    return malformed("the number is too large", "write it as a string");
  case kParseErrorNumberMissFraction:
  case kParseErrorNumberMissExponent:
    return malformed("a digit was expected here", "write a number such as 1, 1.5 or 1e3");
  case kParseErrorStringInvalidEncoding:
    return malformed("a string holds a byte that is not UTF-8", "save it as UTF-8");
  case kParseErrorStringUnicodeSurrogateInvalid:
    return malformed("a string holds half of a surrogate pair", "write the character itself");
  case kParseErrorStringMissQuotationMark:
  case kParseErrorStringEscapeInvalid:
  case kParseErrorStringUnicodeEscapeInvalidHex:
    if (found == "\\")
      return malformed("a string holds an invalid escape", R"(write a backslash as \\)");
    return malformed("a string holds a raw line break or control character",
                     R"(close the string, or write the character as an escape such as \n)");
  default:
    break;
  }

  StringRef before = text.take_front(at).rtrim();
  if ((found == "]" || found == "}") && before.endswith(","))
    return {JsonFault::Kind::Malformed, before.size() - 1, "no value follows this comma",
            "remove the comma"};
  if (text.substr(at).startswith("```"))
    return malformed("a Markdown fence is no part of JSON", "remove the fence lines");
  if (found == "/" || text.substr(at).startswith("<!--"))
    return malformed("JSON has no comments", "remove the comment");
  if (found == "'" || found == "“" || found == "‘")
    return malformed("a string opens with " + found, "use straight double quotes");
  switch (code) {
  case kParseErrorDocumentRootNotSingular:
    return malformed("text follows the value", "remove it, or put the values in an array");
  case kParseErrorObjectMissName:
    return malformed("a key was expected here", "write each key in double quotes");
  case kParseErrorObjectMissColon:
    return malformed("':' was expected here", "put a colon between a key and its value");
  case kParseErrorObjectMissCommaOrCurlyBracket:
  case kParseErrorArrayMissCommaOrSquareBracket:
    return malformed("a comma or a closing bracket was expected here",
                     R"(put a comma between values, and write a quote inside a string as \")");
  default:
    return malformed("a value was expected here",
                     "write a string in double quotes, a number, true, false or null");
  }
}

template <typename Visitor>
std::optional<JsonFault> parse(StringRef text, Visitor &visitor, size_t depthLimit) {
  using namespace rapidjson;
  Handler<Visitor> handler(text, visitor, depthLimit);
  CrtAllocator allocator;
  ParseResult result =
      GenericReader<Utf8Runs, UTF8<>>(&allocator)
          .Parse<kParseIterativeFlag | kParseNumbersAsStringsFlag | kParseValidateEncodingFlag>(
              handler.stream, handler);
  size_t stop = handler.stream.Tell();
  // The parser takes a NUL for the end.
  if (!result.IsError())
    return stop == text.size()
               ? std::nullopt
               : std::optional(explain(text, stop, kParseErrorDocumentRootNotSingular));
  if (handler.level > depthLimit)
    return JsonFault{JsonFault::Kind::TooDeep, stop,
                     "it nests more than " + std::to_string(maxJsonDepth) + " levels deep",
                     "flatten the data"};
  if (result.Code() == kParseErrorTermination)
    return explain(text, handler.tokenBegin(), kParseErrorStringUnicodeSurrogateInvalid);
  if (isAllBlank(text))
    return JsonFault{JsonFault::Kind::Unfinished, 0, "there is no value",
                     "write a JSON value, such as {}"};
  if (stop == text.size() && result.Code() != kParseErrorNumberTooBig)
    return JsonFault{JsonFault::Kind::Unfinished, text.rtrim().size() - 1,
                     "it ends before its value is complete",
                     "close every string, array and object"};
  return explain(text,
                 result.Code() == kParseErrorValueInvalid ? std::min(handler.tokenBegin(), stop)
                                                          : result.Offset(),
                 result.Code());
}

struct Checker {
  void key(StringRef, StringRef) {}
  void scalar(Kind, StringRef, StringRef) {}
  void open(Kind, StringRef) {}
  void close(StringRef) {}
};

struct Compactor {
  void key(StringRef written, StringRef) { add(written, ':'); }
  void scalar(Kind, StringRef written, StringRef) { add(written, ','); }
  void open(Kind, StringRef bracket) { add(bracket, 0); }

  void close(StringRef bracket) {
    separator = 0;
    add(bracket, ',');
  }

  void add(StringRef token, char nextSeparator) {
    if (separator)
      out += separator;
    out += token;
    separator = nextSeparator;
  }

  std::string out;
  char separator = 0;
};

class Builder {
public:
  Builder(size_t depth, JsonValue &root, function_ref<void(JsonValue &)> take)
      : depth(depth), root(root), take(take) {}

  void key(StringRef written, StringRef decoded) {
    pending.writtenKey = written;
    pending.key = contentOf(written, decoded);
  }

  void scalar(Kind kind, StringRef written, StringRef decoded) {
    pending.kind = kind;
    pending.written = written;
    if (kind == Kind::String)
      pending.string = contentOf(written, decoded);
    add(pending);
    pending = {};
  }

  void open(Kind kind, StringRef bracket) {
    pending.kind = kind;
    pending.written = bracket;
    if (level++ < depth && kind == Kind::Object)
      pending.members.reserve(level == 1 ? 4 : 8);
    if (level <= depth + 1)
      stack.push_back(std::move(pending));
    pending = {};
  }

  void close(StringRef bracket) {
    if (--level > depth)
      return;
    JsonValue value = stack.pop_back_val();
    value.written = {value.written.begin(),
                     static_cast<size_t>(bracket.end() - value.written.begin())};
    add(value);
  }

  /// After a fault, the root keeps the members that were complete.
  void finish() {
    if (!stack.empty())
      root = std::move(stack.front());
  }

private:
  StringRef contentOf(StringRef written, StringRef decoded) {
    if (decoded.empty() || level > depth)
      return written.drop_front().drop_back();
    return *pending.decoded.emplace_back(std::make_unique<std::string>(decoded));
  }

  void add(JsonValue &value) {
    if (level == 0)
      root = std::move(value);
    else if (level == 1 && take)
      take(value);
    else if (level <= depth)
      stack.back().members.push_back(std::move(value));
  }

  size_t depth;
  JsonValue &root;
  function_ref<void(JsonValue &)> take;
  size_t level = 0;
  JsonValue pending;
  SmallVector<JsonValue, 4> stack;
};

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
  Checker checker;
  return parse(text, checker, maxJsonDepth);
}

std::optional<JsonFault> readJson(StringRef text, size_t depth, JsonValue &root,
                                  function_ref<void(JsonValue &)> take, size_t depthLimit) {
  Builder builder(depth, root, take);
  std::optional<JsonFault> fault = parse(text, builder, depthLimit);
  builder.finish();
  return fault;
}

std::string compactJson(StringRef json) {
  Compactor compactor;
  compactor.out.reserve(json.size());
  parse(json, compactor, npos);
  return std::move(compactor.out);
}

} // namespace dialc
