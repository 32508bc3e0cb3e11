#include "Commands/Python/Rendering.h"

#include "Basic/Text.h"
#include "Commands/Slots.h"

namespace dialc {
namespace {

using Kind = PythonToken::Kind;
using Assignment = PythonFlow::Assignment;

/// This many variables are replaced by what they were assigned. Any more count as unknown.
constexpr size_t maxReplacements = 16;

class Renderer {
public:
  Renderer(const PythonSource &source, const PythonFlow &flow) : source(source), flow(flow) {}

  /// `choice` picks the assignment of each variable that has several.
  Rendering run(TokenSpan expression, RenderAs form, size_t choice) {
    chosen = choice;
    replacementsLeft = maxReplacements;
    add(expression, form);
    return std::exchange(result, {});
  }

  /// The most assignments that one variable had.
  size_t choices = 1;

private:
  void add(TokenSpan expression, RenderAs form) {
    if (source.find(expression, {"if", "or", "for"}) < expression.end)
      return addUnknown(expression, form);
    for (TokenSpan operand : source.split(expression, "+")) {
      operand.begin += source[operand.begin].is("*") ? 1 : 0;
      bool isBracketed =
          source[operand.begin].isOneOf({"(", "["}) && source.after(operand.begin) >= operand.end;
      if (isBracketed && form == RenderAs::Words)
        for (TokenSpan item : source.split(source.inside(operand.begin), ","))
          source[item.begin].is("*") ? add(item, form) : addWord(item);
      else if (isBracketed && source[operand.begin].is("("))
        add(source.inside(operand.begin), form);
      else if (operand.size() != 1 || !addVariable(source[operand.begin], form))
        form == RenderAs::Words ? addWord(operand) : addOperand(operand);
    }
  }

  void addWord(TokenSpan word) {
    result.text += '\'';
    inQuotes = true;
    add(word, RenderAs::Text);
    inQuotes = false;
    result.text += "' ";
  }

  bool addVariable(const PythonToken &name, RenderAs form) {
    ArrayRef<Assignment> all = flow.assignmentsTo(name.text);
    if (name.kind != Kind::Name || all.empty() || all.size() > replacementsLeft ||
        llvm::any_of(all,
                     [](const Assignment &each) { return each.kind == Assignment::Kind::Part; }))
      return false;
    replacementsLeft -= all.size();
    SmallVector<Assignment, 4> wholes, added;
    for (const Assignment &each : all) {
      // `list = list + […]` extends it too.
      TokenSpan from = each.source;
      if (source[from.begin].is(name.text) && source[from.begin + 1].is("+"))
        added.push_back({Assignment::Kind::Extension, {from.begin + 2, from.end}});
      else
        (each.kind == Assignment::Kind::Whole ? wholes : added).push_back(each);
    }
    choices = std::max(choices, wholes.size());
    if (!wholes.empty())
      add(wholes[chosen % wholes.size()].source, form);
    for (const Assignment &each : added)
      each.kind == Assignment::Kind::Item &&form == RenderAs::Words ? addWord(each.source)
                                                                    : add(each.source, form);
    return true;
  }

  void addOperand(TokenSpan operand) {
    size_t end = operand.begin;
    while (end < operand.end && source[end].kind == Kind::String)
      end = source.after(end);
    bool isTemplate = source[end].is("%") || (source[end].is(".") && source[end + 1].is("format"));
    if (source[operand.begin].is("sys") && source[operand.begin + 2].is("executable"))
      result.text += "python3";
    else if (end == operand.begin || (end < operand.end && !isTemplate))
      addUnknown(operand, RenderAs::Text);
    else
      for (size_t index = operand.begin; index < end; index = source.after(index))
        addString(index, {end, operand.end});
  }

  void addUnknown(TokenSpan expression, RenderAs form) {
    result.isLiteral = false;
    if (std::optional<PythonValue> value = flow.valueIn(expression))
      result.appendValue(*value);
    else
      result.text += inQuotes ? "'\"${unknown}\"'" : "${unknown}";
    result.text += form == RenderAs::Words ? " " : "";
  }

  /// `filling` is the `% …` or the `.format(…)` that follows the string.
  void addString(size_t index, TokenSpan filling) {
    const PythonToken &string = source[index];
    Range content = rangeIn(source.text, string.content);
    ArrayRef<Slot> slots = slotsWithin(source.slots, content);
    size_t field = index + 1;
    for (size_t at = content.begin; at < content.end;) {
      slots = slots.drop_while([&](const Slot &slot) { return slot.range.begin < at; });
      StringRef rest = source.text.slice(at, content.end);
      if (!slots.empty() && slots.front().range.begin == at) {
        result.isLiteral = false;
        if (slots.front().isNumber)
          result.text += '0';
        else
          result.appendValue({slots.front().range});
        at = slots.front().range.end;
      } else if (field <= string.partner && source.rangeOf(field).begin == at) {
        add(source.inside(field), RenderAs::Text);
        field = source.after(field);
        at = source.rangeOf(field - 1).end;
      } else if (size_t size = placeholderSize(rest, filling)) {
        addUnknown(filling, RenderAs::Text);
        at += size;
      } else {
        at += addCharacter(rest, string);
      }
    }
  }

  size_t placeholderSize(StringRef rest, TokenSpan filling) const {
    if (filling.size() == 0 || rest.front() != (source[filling.begin].is("%") ? '%' : '{'))
      return 0;
    constexpr size_t longestPlaceholder = 64;
    return rest.front() == '%' ? 2 : rest.take_front(longestPlaceholder).find('}') + 1;
  }

  /// Gives the number of bytes that the character was written with.
  size_t addCharacter(StringRef rest, const PythonToken &string) {
    bool isEscape = rest.size() > 1 && rest[0] == '\\' && !string.hasPrefix('r') &&
                    StringRef("\\'\"n").contains(rest[1]);
    char byte = !isEscape ? rest[0] : (rest[1] == 'n' ? '\n' : rest[1]);
    result.text += inQuotes && byte == '\'' ? StringRef("'\\''") : StringRef(&byte, 1);
    return isEscape ? 2 : 1;
  }

  const PythonSource &source;
  const PythonFlow &flow;
  Rendering result;
  size_t chosen = 0;
  size_t replacementsLeft = 0;
  bool inQuotes = false;
};

} // namespace

void Rendering::appendValue(const PythonValue &value) {
  size_t begin = text.size();
  text += "{{value}}";
  slots.push_back({{begin, text.size()}});
  values.push_back(value);
}

void Rendering::append(const Rendering &other) {
  for (const Slot &slot : other.slots)
    slots.push_back({{text.size() + slot.range.begin, text.size() + slot.range.end}});
  llvm::append_range(values, other.values);
  text += other.text;
}

std::vector<Rendering> render(const PythonSource &source, const PythonFlow &flow,
                              TokenSpan expression, RenderAs form) {
  Renderer renderer(source, flow);
  std::vector<Rendering> all;
  while (all.size() < renderer.choices)
    all.push_back(renderer.run(expression, form, all.size()));
  return all;
}

} // namespace dialc
