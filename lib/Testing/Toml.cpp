#include "Testing/Toml.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Frontend/TomlParser.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Format.h"

#include <cmath>

namespace dialc {
namespace {

class TreeBuilder {
public:
  TreeBuilder(StringRef text, std::vector<TestFailure> &faults) : text(text), faults(faults) {
    for (size_t at = 0; at < text.size(); ++at) {
      if (!isContinuationByte(text[at]))
        characters.push_back(at);
      if (text[at] == '\n')
        lines.push_back(characters.size());
    }
  }

  /// toml++ counts lines and characters from 1.
  size_t offsetOf(toml::source_position position) const {
    if (!position || position.line > lines.size())
      return position ? text.size() : 0;
    size_t index = size_t{lines[position.line - 1]} + position.column - 1;
    return index < characters.size() ? characters[index] : text.size();
  }

  TomlValue convert(const toml::node &node, size_t depth) {
    TomlValue value{.range = rangeOf(node.source())};
    StringRef written = text.slice(value.range.begin, value.range.end);
    if (depth > maxJsonDepth / 2) {
      faults.push_back({value.range, "this is nested too deeply"});
    } else if (const toml::table *table = node.as_table()) {
      value.isInline = startsWith(written, "{");
      addMembers(*table, depth, value);
    } else if (const toml::array *array = node.as_array()) {
      value.kind = TomlValue::Kind::Array;
      for (const toml::node &element : *array)
        value.members.push_back(convert(element, depth + 1));
    } else if (node.is_number()) {
      value.kind = TomlValue::Kind::Number;
      value.text = checkJson(written) ? numberAsJson(node) : written.str();
    } else {
      value.kind = node.is_boolean() ? TomlValue::Kind::Boolean : TomlValue::Kind::String;
      value.text = node.is_string() ? node.as_string()->get() : written.str();
    }
    return value;
  }

private:
  Range rangeOf(const toml::source_region &region) const {
    return {offsetOf(region.begin), std::max(offsetOf(region.begin), offsetOf(region.end))};
  }

  void addMembers(const toml::table &table, size_t depth, TomlValue &value) {
    for (const auto &[key, node] : table) {
      TomlValue &member = value.members.emplace_back(convert(node, depth + 1));
      member.key = key.str();
      member.keyRange = rangeOf(key.source());
    }
    llvm::stable_sort(value.members, [](const TomlValue &a, const TomlValue &b) {
      return a.keyRange.begin < b.keyRange.begin;
    });
  }

  std::string numberAsJson(const toml::node &node) {
    if (const auto *integer = node.as_integer())
      return std::to_string(integer->get());
    double real = node.as_floating_point()->get();
    if (!std::isfinite(real))
      faults.push_back({rangeOf(node.source()), "a number must be finite"});
    return formatDouble(real);
  }

  StringRef text;
  std::vector<TestFailure> &faults;
  /// The offset of each character, and the first character of each line.
  std::vector<uint32_t> characters, lines{0};
};

void writeJson(JsonWriter &json, const TomlValue &value) {
  auto writeMembers = [&] {
    for (const TomlValue &member : value.members)
      writeJson(value.isTable() ? json.key(member.key) : json, member);
  };
  if (value.isTable())
    json.object(writeMembers);
  else if (value.isArray())
    json.array(writeMembers);
  else if (value.isString())
    json.string(value.text);
  else
    json.raw(value.text);
}

std::optional<std::string> asToml(const JsonValue &value, size_t depth) {
  // Any number of at most 18 characters and no exponent is in the range of TOML's.
  if (value.isNull() || depth > maxJsonDepth / 4 ||
      (value.isNumber() && (value.written.size() > 18 || value.written.contains_insensitive('e'))))
    return std::nullopt;
  if (!value.isArray() && !value.isObject())
    return value.isString() ? tomlString(value.string) : value.written.str();
  std::vector<std::string> parts;
  llvm::StringSet<> keys;
  for (const JsonValue &member : value.members) {
    std::optional<std::string> part = asToml(member, depth + 1);
    if (!part || (value.isObject() && !keys.insert(member.key).second))
      return std::nullopt;
    parts.push_back(value.isObject() ? tomlMember(member.key, *part) : *part);
  }
  return value.isObject() ? tomlTable(parts) : tomlArray(parts);
}

} // namespace

const TomlValue *TomlValue::find(StringRef name) const {
  auto found = llvm::find_if(members, [&](const TomlValue &member) { return member.key == name; });
  return found == members.end() ? nullptr : &*found;
}

ArrayRef<TomlValue> TomlValue::membersOf(StringRef name) const {
  const TomlValue *member = find(name);
  return member ? ArrayRef<TomlValue>(member->members) : ArrayRef<TomlValue>();
}

std::string TomlValue::toJson() const {
  return printed([&](raw_ostream &out) {
    JsonWriter json(out);
    writeJson(json, *this);
  });
}

TomlValue readToml(StringRef text, std::vector<TestFailure> &faults) {
  TreeBuilder builder(text, faults);
  toml::parse_result parsed = parseToml(text);
  if (parsed)
    return builder.convert(parsed.table(), 0);
  size_t at = builder.offsetOf(parsed.error().source().begin);
  faults.push_back({{at, at}, std::string(parsed.error().description())});
  return {};
}

std::string tomlString(StringRef text) {
  constexpr StringRef special = "\"\\\n\t\r", letters = "\"\\ntr";
  return printed([&](raw_ostream &out) {
    out << '"';
    for (size_t at = 0; at < text.size();) {
      auto [bytes, point] = decodeAt(text, at);
      at += bytes.size();
      if (size_t index = special.find(bytes); index != npos)
        out << '\\' << letters[index];
      else if (printable(bytes) == bytes)
        out << bytes;
      else
        out << "\\U" << llvm::format_hex_no_prefix(point == Character::invalid ? 0xFFFD : point, 8);
    }
    out << '"';
  });
}

std::string tomlMember(StringRef key, StringRef value) {
  bool isBare = !key.empty() &&
                llvm::all_of(key, [](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; });
  return (isBare ? key.str() : tomlString(key)) + " = " + value.str();
}

std::string tomlArray(ArrayRef<std::string> elements) {
  return "[" + llvm::join(elements, ", ") + "]";
}

std::string tomlTable(ArrayRef<std::string> members) {
  return members.empty() ? "{}" : "{ " + llvm::join(members, ", ") + " }";
}

std::string tomlOfJson(StringRef json) {
  JsonValue value;
  std::optional<std::string> toml =
      readJson(json, maxJsonDepth, value) ? std::nullopt : asToml(value, 0);
  return toml ? *toml : tomlString(json);
}

} // namespace dialc
