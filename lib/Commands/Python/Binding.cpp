#include "Basic/Text.h"
#include "Commands/Python/Lexer.h"
#include "Commands/Python/Python.h"
#include "Commands/Slots.h"
#include "Commands/TextEdits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

namespace dialc {
namespace {

using Kind = PythonToken::Kind;
using Place = PythonPlace::Kind;

/// What is done with a string, which gives some of its characters a meaning.
enum class Use : uint8_t { Plain, Format, Percent };

/// Calls `visit` with each string. Strings that stand side by side are one, and share a use.
void forEachString(const PythonSource &source, function_ref<void(const PythonToken &, Use)> visit) {
  for (size_t begin = 0, end = 0; begin < source.tokens.size(); begin = std::max(end, begin + 1)) {
    for (end = begin; source[end].kind == Kind::String;)
      end = source.after(end);
    Use use = source[end].isOneOf({"%", "%="}) ? Use::Percent : Use::Plain;
    if (source[end].is(".") && startsWith(source[end + 1].text, "format"))
      use = Use::Format;
    for (size_t index = begin; index < end; index = source.after(index))
      visit(source[index], use);
  }
}

std::string literal(StringRef value, bool isBytes = false) {
  return printed([&](raw_ostream &out) {
    out << (isBytes ? "b'" : "'");
    for (size_t at = 0; at < value.size();) {
      Character next = decodeAt(value, at);
      bool isByte = isBytes || next.point < 0x80 || next.point == Character::invalid;
      if (llvm::isAlnum(value[at]))
        out << value[at];
      else if (isByte)
        out << "\\x" << llvm::format_hex_no_prefix(static_cast<unsigned char>(value[at]), 2);
      else
        out << "\\U" << llvm::format_hex_no_prefix(next.point, 8);
      at += isByte ? 1 : next.bytes.size();
    }
    out << '\'';
  });
}

/// Before Python 3.12, an f-string's field can hold neither a backslash nor the string's quotes.
std::string quotelessLiteral(StringRef value, bool isBytes = false) {
  return printed([&](raw_ostream &out) {
    out << "bytes([";
    for (unsigned char byte : value)
      out << static_cast<unsigned>(byte) << ',';
    out << (isBytes ? "])" : "]).decode()");
  });
}

std::string expression(StringRef json, bool inField) {
  auto string = [&](StringRef value) { return inField ? quotelessLiteral(value) : literal(value); };
  if (startsWith(json, "\""))
    return "(" + string(valueText(json)) + ")";
  if (startsWith(json, "{") || startsWith(json, "["))
    return "__import__(" + string("json") + ").loads(" + string(json) + ")";
  if (json == "null")
    return "(None)";
  return json == "true" ? "(True)" : (json == "false" ? "(False)" : ("(" + json + ")").str());
}

/// Ends the string before the slot and starts it again after, so its prefix cannot alter the value.
void bindInString(StringRef text, Range slot, const PythonPlace &place, StringRef value,
                  TextEdits &edits) {
  const PythonToken &string = place.string;
  Range range(slot.begin - place.looseBytes, slot.end);
  std::string whole = (text.slice(range.begin, slot.begin) + value).str();
  bool isBytes = string.hasPrefix('b');
  std::string middle = place.kind == Place::String ? " " + literal(whole, isBytes) + " "
                                                   : "+" + quotelessLiteral(whole, isBytes) + "+";
  edits.replace(range, string.quotes() + middle + string.opener);
}

std::string escapeFor(Use use, StringRef value) {
  if (use == Use::Format)
    return replaceAll(replaceAll(value, "{", "{{"), "}", "}}");
  return use == Use::Percent ? replaceAll(value, "%", "%%") : value.str();
}

/// The slot stands in the path of a URL that its string spells out.
bool isInUrlPath(StringRef text, const Slot &slot, const PythonPlace &place) {
  if (place.kind != Place::String)
    return false;
  StringRef before = text.slice(rangeIn(text, place.string.content).begin, slot.range.begin);
  return (startsWith(before, "http://") || startsWith(before, "https://")) &&
         before.find_first_of("?# ") == npos;
}

Error checkValues(const PythonSource &source, bool isDestructive, ArrayRef<std::string> values) {
  for (auto [slot, place, json] : llvm::zip(source.slots, source.places, values)) {
    StringRef written = source.text.slice(slot.range.begin, slot.range.end);
    if (place.kind == Place::Comment || !isEmptyValue(json))
      continue;
    if (isDestructive)
      return failure("the value of " + written + " is empty, and the step is destructive");
    if (isInUrlPath(source.text, slot, place))
      return failure("the value of " + written + " is empty, and is part of a URL's path");
  }
  return Error::success();
}

} // namespace

std::vector<Range> findPythonTemplates(StringRef text) {
  std::vector<Range> templates;
  forEachString(lexPython(text, {}), [&](const PythonToken &string, Use use) {
    if (string.hasFields() || use == Use::Format)
      templates.push_back(rangeIn(text, string.text));
  });
  return templates;
}

Expected<BoundCommand> bindPython(StringRef text, ArrayRef<Slot> slots,
                                  ArrayRef<std::string> values) {
  if (slots.empty())
    return BoundCommand{text.str()};
  std::vector<Slot> typed = slots;
  for (auto [slot, json] : llvm::zip(typed, values))
    slot.isText = startsWith(json, "\"");
  PythonSource source = lexPython(text, typed);
  CommandFacts facts = inspectPython(source);
  if (Error error = refuseToBind(facts))
    return error;
  if (Error error = checkValues(source, facts.destructive.has_value(), values))
    return error;
  std::vector<Use> uses(slots.size());
  forEachString(source, [&](const PythonToken &string, Use use) {
    for (const Slot &slot : slotsWithin(slots, rangeIn(text, string.text)))
      uses[&slot - slots.data()] = use;
  });

  TextEdits edits;
  for (auto [slot, place, json, use] : llvm::zip(slots, source.places, values, uses)) {
    if (place.kind == Place::Bare || place.kind == Place::Field) {
      edits.replace(slot.range, expression(json, place.kind == Place::Field));
    } else if (place.kind == Place::FormatSpec) {
      edits.replace(slot.range, "{" + expression(json, true) + "}");
    } else if (place.kind == Place::String) {
      bindInString(text, slot.range, place, escapeFor(use, valueText(json)), edits);
    } else if (place.kind == Place::StringInField) {
      Range whole = rangeIn(text, place.string.text);
      edits.insert(whole.begin, "(");
      bindInString(text, slot.range, place, valueText(json), edits);
      edits.insert(whole.end, ")");
    }
  }
  return BoundCommand{edits.applyTo(text)};
}

} // namespace dialc
