#include "Syntax/Json.h"

#include "Basic/Scan.h"
#include "Basic/Text.h"
#include "Syntax/JsonErrors.h"

#include "llvm/ADT/StringExtras.h"

// RapidJSON's empty stack adds to a null pointer before it allocates, which Clang's sanitizer
// reports.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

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
    llvm::StringRef rest(in.src_, in.end_ - in.src_);
    auto skipPlain = [&](size_t at) {
      return dialc::findByte(rest, at,
                             [](auto byte) { return byte < ' ' || byte == '"' || byte == '\\'; });
    };
    size_t size = skipPlain(0);
    while (size < rest.size() && !llvm::isASCII(rest[size])) {
      dialc::Character wide = dialc::decodeAt(rest, size);
      if (wide.point == dialc::Character::invalid)
        break;
      size = skipPlain(size + wide.bytes.size());
    }
    if (size == 0)
      return false;
    if (out.Length() > 0 || !dialc::startsWith(rest.substr(size), "\""))
      std::copy_n(rest.begin(), size, static_cast<char *>(out.Push(size)));
    in.src_ += size;
    return true;
  }

  template <typename Output> static bool Transcode(MemoryStream &in, Output &out) {
    return Validate(in, out);
  }
};

/// The parser looks for blanks before each token, and most tokens have one or none.
template <> inline void rapidjson::SkipWhitespace(MemoryStream &in) {
  auto isAtBlank = [&] {
    return in.src_ != in.end_ && *in.src_ <= ' ' && dialc::isBlank(*in.src_);
  };
  if (isAtBlank() && (++in.src_, isAtBlank()))
    in.src_ += dialc::skipIndentation(llvm::StringRef(in.src_, in.end_ - in.src_), 1);
}

namespace dialc {
namespace {

using Kind = JsonValue::Kind;

/// More than any reader allows, with the objects that dialc itself puts around a value.
constexpr size_t deepestJson = 4 * maxJsonDepth;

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

  bool EndArray(unsigned) {
    --level;
    visitor.close(takeUpTo(stream.Tell()));
    return true;
  }

  /// The limit also bounds the recursion of the parser.
  bool open(Kind kind) {
    if (++level > depthLimit)
      return false;
    visitor.open(kind, takeUpTo(stream.Tell()));
    return true;
  }

  bool scalar(Kind kind, StringRef decoded = {}) {
    visitor.scalar(kind, takeUpTo(stream.Tell()), decoded);
    return true;
  }

  /// The parser lets the second half of a surrogate pair pass alone.
  static bool isWellFormed(StringRef decoded) {
    return decoded.empty() || !decoded.contains('\xED') || isUtf8(decoded);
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

template <typename Visitor>
std::optional<JsonFault> parse(StringRef text, Visitor &visitor, size_t depthLimit) {
  using namespace rapidjson;
  Handler<Visitor> handler(text, visitor, depthLimit);
  CrtAllocator allocator;
  ParseResult result =
      GenericReader<Utf8Runs, UTF8<>>(&allocator)
          .Parse<kParseNumbersAsStringsFlag | kParseValidateEncodingFlag>(handler.stream, handler);
  size_t stop = handler.stream.Tell();
  // The parser takes a NUL for the end.
  if (!result.IsError())
    return stop == text.size()
               ? std::nullopt
               : std::optional(explainJsonError(text, stop, kParseErrorDocumentRootNotSingular));
  if (handler.level > depthLimit)
    return JsonFault{JsonFault::Kind::TooDeep, stop - 1,
                     "it nests more than " + std::to_string(maxJsonDepth) + " levels deep",
                     "flatten the data"};
  if (result.Code() == kParseErrorTermination)
    return explainJsonError(text, handler.tokenBegin(), kParseErrorStringUnicodeSurrogateInvalid);
  if (isAllBlank(text))
    return JsonFault{JsonFault::Kind::Unfinished, 0, "there is no value",
                     "write a JSON value, such as {}"};
  if (stop == text.size() && result.Code() != kParseErrorNumberTooBig)
    return JsonFault{JsonFault::Kind::Unfinished, text.rtrim().size() - 1,
                     "it ends before its value is complete",
                     "close every string, array and object"};
  return explainJsonError(text,
                          result.Code() == kParseErrorValueInvalid
                              ? std::min(handler.tokenBegin(), stop)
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
      *out++ = separator;
    out = llvm::copy(token, out);
    separator = nextSeparator;
  }

  /// It has room for the whole input.
  char *out;
  char separator = 0;
};

/// Builds each value in its place, since a JsonValue is large to move.
class Builder {
public:
  Builder(size_t depth, JsonValue &root, function_ref<void(JsonValue &)> take)
      : depth(depth), root(root), take(take) {}

  void key(StringRef written, StringRef decoded) {
    if (level > depth)
      return;
    member = &add();
    member->writtenKey = written;
    member->key = contentOf(*member, written, decoded);
  }

  void scalar(Kind kind, StringRef written, StringRef decoded) {
    if (level > depth)
      return;
    JsonValue &value = start(kind, written);
    if (kind == Kind::String)
      value.string = contentOf(value, written, decoded);
    handOver(value);
  }

  void open(Kind kind, StringRef bracket) {
    if (level <= depth)
      stack.push_back(&start(kind, bracket));
    if (level++ < depth && kind == Kind::Object)
      stack.back()->members.reserve(level == 1 || level > 3 ? 4 : 8);
  }

  void close(StringRef bracket) {
    if (--level > depth)
      return;
    JsonValue &value = *stack.pop_back_val();
    value.written = {value.written.begin(),
                     static_cast<size_t>(bracket.end() - value.written.begin())};
    handOver(value);
  }

  /// After a fault, the root keeps only the members that were complete.
  void finish() {
    if (stack.size() > 1 || member)
      root.members.pop_back();
  }

private:
  static StringRef contentOf(JsonValue &owner, StringRef written, StringRef decoded) {
    if (decoded.empty())
      return written.drop_front().drop_back();
    return *owner.decoded.emplace_back(std::make_unique<std::string>(decoded));
  }

  JsonValue &add() { return stack.empty() ? root = {} : stack.back()->members.emplace_back(); }

  JsonValue &start(Kind kind, StringRef written) {
    JsonValue &value = member ? *std::exchange(member, nullptr) : add();
    value.kind = kind;
    value.written = written;
    return value;
  }

  /// For a value that is complete.
  void handOver(JsonValue &value) {
    if (level != 1 || !take)
      return;
    take(value);
    root.members.pop_back();
  }

  size_t depth;
  JsonValue &root;
  function_ref<void(JsonValue &)> take;
  size_t level = 0;
  /// The member whose key has come, and whose value has not.
  JsonValue *member = nullptr;
  /// The arrays and objects that are open. Only the last one's members may move.
  SmallVector<JsonValue *, 8> stack;
};

} // namespace

const JsonValue *JsonValue::find(StringRef name) const {
  if (isObject())
    for (const JsonValue &member : llvm::reverse(members))
      if (member.key == name)
        return &member;
  return nullptr;
}

const JsonValue *JsonValue::child(StringRef name) const {
  if (size_t index = 0; isArray() && !name.getAsInteger(10, index) && index < members.size())
    return &members[index];
  return find(name);
}

bool JsonValue::isStringArray() const {
  return isArray() && llvm::all_of(members, std::mem_fn(&JsonValue::isString));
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
  assert(depthLimit <= deepestJson);
  Builder builder(depth, root, take);
  std::optional<JsonFault> fault = parse(text, builder, depthLimit);
  builder.finish();
  return fault;
}

std::string compactJson(StringRef json) {
  std::string compact(json.size(), '\0');
  Compactor compactor{compact.data()};
  parse(json, compactor, deepestJson);
  compact.resize(compactor.out - compact.data());
  return compact;
}

void replaceLoneSurrogates(std::string &json) {
  constexpr unsigned high = 0xD800, low = 0xDC00;
  auto halfAt = [&](size_t at) {
    StringRef escape = StringRef(json).substr(at, 6);
    unsigned unit = 0;
    return escape.size() == 6 && escape.consume_front("\\u") && !escape.getAsInteger(16, unit)
               ? unit & 0xFC00
               : 0;
  };
  for (size_t at = json.find('\\'); at != npos; at = json.find('\\', at + 2))
    if (unsigned half = halfAt(at); half == high && halfAt(at + 6) == low)
      at += 6;
    else if (half == high || half == low)
      json.replace(at + 2, 4, "fffd");
}

} // namespace dialc
