#include "Commands/Shell/Bind/Values.h"

#include "Basic/Text.h"

namespace dialc {

ScriptValues::ScriptValues(const ShellScript &script)
    : definitions(script), flow(script, definitions), judgement(script, definitions, flow) {
  judgeScript(judgement);
}

void ScriptValues::addFindings(CommandFacts &facts) const {
  const ShellScript &script = judgement.script;
  for (const UnsafePlace &place : judgement.unsafePlaces) {
    const ShellNode *part = place.part;
    bool isSlot = part && part->is(ShellKind::Slot);
    bool isContext = part && part->is(ShellKind::Parameter) && startsWith(part->text, "DIAL_");
    Range range = isContext ? part->range : flow.placeOf(place.values);
    range = isSlot ? script.slots[part->slot].range : range;
    if (facts.unsafeSlots.size() == maxFindings ||
        llvm::any_of(facts.unsafeSlots, [&](const Finding &other) { return other.range == range; }))
      continue;
    std::string value = script.text.slice(range.begin, range.end).str();
    std::string message = quote(value) + " would be " + place.role;
    if (part && !isSlot && !isContext && !script.written(*part).contains(value))
      message += ", by way of " + quote(script.written(*part));
    if (value.front() != '{')
      value = (value.front() == '$' ? "\"" : "\"$") + value + '"';
    facts.unsafeSlots.push_back({range, message, replaceAll(place.help, "{{name}}", value)});
  }
  for (const PathUse &use : facts.paths)
    if (uint32_t values = use.changesPath() && use.kind != PathUse::Kind::Deletes
                              ? flow.ofFile(use.path).held
                              : 0)
      facts.valueFiles.push_back({use.kind, use.path, flow.placeOf(values)});
}

} // namespace dialc
