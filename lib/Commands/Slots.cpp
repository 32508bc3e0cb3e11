#include "Commands/Slots.h"

#include "Basic/Text.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {

ArrayRef<Slot> slotsWithin(ArrayRef<Slot> slots, Range range) {
  auto firstFrom = [&](size_t offset) {
    return llvm::partition_point(slots,
                                 [&](const Slot &slot) { return slot.range.begin < offset; });
  };
  return {firstFrom(range.begin), firstFrom(range.end)};
}

std::string valueText(StringRef json) {
  JsonValue value;
  return startsWith(json, "\"") && !readJson(json, 0, value) ? value.string.str() : json.str();
}

bool isEmptyValue(StringRef json) { return json == "null" || isAllBlank(valueText(json)); }

Error refuseToBind(const CommandFacts &facts) {
  const std::vector<Finding> &findings = facts.faults.empty() ? facts.unsafeSlots : facts.faults;
  return findings.empty() ? Error::success() : failure(findings.front().message);
}

void reportContextVariables(StringRef text, CommandFacts &facts) {
  constexpr StringRef prefix = "DIAL_";
  for (size_t at = text.find('$'); at != npos; at = text.find('$', at + 1)) {
    StringRef rest = text.substr(at + 1);
    bool isBraced = rest.consume_front("{");
    if (!rest.consume_front(prefix))
      continue;
    StringRef key = rest.take_while(isIdentifierByte);
    size_t end = rangeIn(text, key).end;
    end += isBraced && startsWith(text.substr(end), "}") ? 1 : 0;
    facts.faults.push_back({{at, end},
                            ("nothing would expand $" + prefix + key + " here").str(),
                            "write the context key in braces, as {{" + key.lower() + "}}"});
  }
}

} // namespace dialc
