// Turns each slot of a shell script into a variable, quoted so that its value stays one piece of
// data.
#include "Basic/Text.h"
#include "Commands/Shell/Bind/Demands.h"
#include "Commands/Shell/Bind/Values.h"
#include "Commands/Shell/Shell.h"
#include "Commands/Shell/Strict/Guards.h"
#include "Commands/Slots.h"
#include "Commands/TextEdits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <map>

namespace dialc {
namespace {

/// Linux takes 128 KiB for one variable with its name, and by default 2 MiB for all of them and the
/// arguments, among which the values will stand again.
constexpr size_t maxValueBytes = (size_t{128} << 10) - 64;
constexpr size_t maxTotalBytes = size_t{768} << 10;

/// Says why a slot's value cannot be bound; empty if it can.
std::string whyUnbindable(StringRef value, ArrayRef<const Demand *> demands, bool isDestructive) {
  if (value.contains('\0'))
    return "holds a NUL, which no shell variable can";
  if (value.size() > maxValueBytes)
    return "is longer than the 128 KiB that a shell variable can hold; pass it in a file";
  if (isDestructive && value.empty())
    return "is empty, and the step is destructive";
  for (const Demand *demand : demands)
    if (std::string reason = whyUnmet(*demand, value); !reason.empty())
      return reason;
  return {};
}

std::vector<SmallVector<const Demand *, 1>> demandsBySlot(const Judgement &judgement) {
  std::vector<SmallVector<const Demand *, 1>> demands(judgement.script.slots.size());
  for (const Demand &demand : judgement.demands)
    if (demand.part->is(ShellKind::Slot))
      demands[demand.part->slot].push_back(&demand);
  std::map<StringRef, std::pair<uint32_t, const Demand *>> byPlace;
  for (const auto &[bits, demand] : judgement.slotDemands)
    byPlace[demand.place] = {byPlace[demand.place].first | bits, &demand};
  for (size_t slot = 0; slot < demands.size(); ++slot)
    for (const auto &[place, each] : byPlace)
      if ((each.first & ValueSet::bitOf(slot)) != 0)
        demands[slot].push_back(each.second);
  return demands;
}

/// Stops a destructive step if a DIAL_ variable is empty, unless it has a default or is tested.
std::string requireContext(const ValueFlow &flow, const CommandFacts &facts) {
  llvm::StringSet<> providedFor;
  for (const VariableUse &use : facts.variables)
    if (use.kind != VariableUse::Kind::Read)
      providedFor.insert(use.name);
  std::string checks;
  for (StringRef name : llvm::make_first_range(flow.contextVariables()))
    if (!providedFor.contains(name))
      checks += ("[[ ${" + name + "-unset} ]] || : \"${" + name +
                 ":?is empty, and the step is destructive}\"; ")
                    .str();
  return checks;
}

std::string reference(const ShellScript &script, const ShellNode &slot, StringRef name) {
  StringRef prefix = slotPrefix(script, slot);
  return (prefix.empty() ? "" : "\\" + prefix.str()) + expansionAt(slot, "${" + name.str() + "}");
}

/// Makes a quoted heredoc one that expands, with all but its slots escaped.
void unquoteHeredoc(const ShellScript &script, const ShellNode &body, StringRef endWord,
                    TextEdits &edits) {
  edits.replace(body.parent->first->range, endWord);
  edits.replace(rangeIn(script.text, body.text), endWord);
  for (const ShellNode &part : body.children())
    if (part.is(ShellKind::Text))
      for (size_t at = part.range.begin; at < part.range.end; ++at)
        if (StringRef("\\$`").contains(script.text[at]))
          edits.insert(at, "\\");
}

/// A word that the text does not hold.
std::string freshEndWord(StringRef text) {
  constexpr StringRef stem = "DIALC_END";
  size_t longest = 0;
  for (size_t at = text.find(stem); at != npos; at = text.find(stem, at + 1))
    longest = std::max(longest, text.substr(at + stem.size()).take_while(llvm::isDigit).size());
  return stem.str() + std::string(longest + 1, '0');
}

Expected<BoundCommand> bindSlots(const Judgement &judgement, ArrayRef<std::string> values,
                                 bool isDestructive, TextEdits &edits) {
  const ShellScript &script = judgement.script;
  auto demands = demandsBySlot(judgement);
  BoundCommand bound;
  std::string fault;
  std::string endWord = freshEndWord(script.text);
  llvm::StringMap<size_t> indexOfValue;
  size_t total = 0;
  forEachNode(script.root(), [&](const ShellNode &node) {
    if (node.is(ShellKind::Heredoc) && node.quoting == Quotes::QuotedHeredoc &&
        node.firstChild(ShellKind::Slot))
      unquoteHeredoc(script, node, endWord, edits);
    if (!node.is(ShellKind::Slot) || !fault.empty())
      return;
    const std::string &json = values[node.slot];
    std::string value = valueText(json);
    auto [entry, isNew] = indexOfValue.try_emplace(json, bound.values.size());
    if (isNew) {
      bound.values.push_back({"DIALC_VALUE_" + llvm::utostr(bound.values.size() + 1), json});
      total += value.size() + bound.values.back().name.size();
    }
    fault = whyUnbindable(value, demands[node.slot], isDestructive);
    if (fault.empty() && total > maxTotalBytes)
      fault = "makes the step's values longer than 768 KiB in all; pass it in a file";
    if (!fault.empty())
      fault = "the value of " + script.written(node).str() + " " + fault;
    edits.replace(node.range, reference(script, node, bound.values[entry->second].name));
  });
  if (!fault.empty())
    return failure(fault);
  return bound;
}

} // namespace

Expected<BoundCommand> bindShell(StringRef text, ArrayRef<Slot> slots,
                                 ArrayRef<std::string> values) {
  assert(values.size() == slots.size() && "each slot has a value");
  ShellScript written(text, slots);
  CommandFacts facts = lintShell(written);
  if (Error error = refuseToBind(facts))
    return error;
  ScriptValues judged(written);
  judged.addFindings(facts);
  if (Error error = refuseToBind(facts))
    return error;
  TextEdits edits;
  Expected<BoundCommand> bound =
      bindSlots(judged.judgement, values, facts.destructive.has_value(), edits);
  if (!bound)
    return bound;
  std::string start = guardDemands(written, judged.judgement.demands, edits);
  // An exported function takes its guards to the other shell.
  if (!start.empty() && judged.definitions.exportsFunctions())
    start += "export __dial_ok=''; export -f $(compgen -A function __dial_); ";
  if (facts.destructive)
    start += requireContext(judged.flow, facts);

  std::string boundText = edits.applyTo(text);
  ShellScript script(boundText);
  if (script.fault)
    return failure("a value cannot be bound where it stands: " + script.fault->message);
  GuardedScript guarded = addGuards(script);
  bound->text = start + guarded.text;
  bound->handsOnDirectory = guarded.handsOnDirectory;
  return bound;
}

} // namespace dialc
