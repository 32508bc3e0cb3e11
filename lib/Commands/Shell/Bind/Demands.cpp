#include "Commands/Shell/Bind/Demands.h"

#include "Basic/Text.h"
#include "Commands/Shell/Strict/Guards.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace dialc {
namespace {

constexpr StringRef guardFunctions =
#include "schema/value-guards.sh.inc"
    ;

/// Follows a guard's substitution, and ends the shell if that failed. schema/guards.sh explains it.
constexpr StringRef stopIfUnmet = "${__dial_ok[$?]-${dialc?the command was not run}}";

struct Check {
  /// The name of the check in schema/value-guards.sh.
  StringRef name;
  /// What a text that fails it is like.
  StringRef fault;
};

Check checkOf(Need need) {
  switch (need) {
  case Need::Number:
  case Need::Counter:
    return {"number", "is no whole number"};
  case Need::Decimal:
    return {"decimal", "is no number"};
  case Need::Only:
    return {"only", "is empty or holds what would be syntax"};
  case Need::Lacks:
    return {"lacks", "holds a character that would be syntax"};
  case Need::Json:
    return {"json", "is not one JSON value"};
  case Need::NotEmpty:
    return {"filled", "is empty"};
  case Need::NoFlag:
    return {"operand", "starts with a dash"};
  case Need::Words:
    return {"words", "would be matched as a pattern"};
  default:
    return {};
  }
}

std::string reasonOf(const Demand &demand) {
  return (checkOf(demand.need).fault + ", and it " + demand.place).str();
}

bool isInArithmetic(const ShellNode &part) {
  const ShellNode *node = part.parent;
  while (node->is(ShellKind::Parameter))
    node = node->parent;
  return node->is(ShellKind::Arithmetic);
}

bool isPlainVariable(const ShellNode &part) {
  return part.is(ShellKind::Parameter) && !part.first && part.expansion == Expansion::Value &&
         (shellNameSize(part.text) > 0 || isDigits(part.text));
}

/// The start of a guard's substitution, which the text to check follows. The characters are in hex,
/// which means the same within any quotes.
std::string guardStart(const Demand &demand, StringRef variable) {
  std::string subject = shellNameSize(variable) > 0 && !startsWith(variable, "DIALC_")
                            ? "the variable " + variable.str()
                            : "a value";
  return "$(__dial_value " + checkOf(demand.need).name.str() + " '" + subject + " " +
         reasonOf(demand) + "' x" + llvm::toHex(demand.characters) + " ";
}

/// Checks a variable in arithmetic, and starts no process if it is only digits. What follows the
/// check can give nothing but a number.
void guardNumber(const Demand &demand, StringRef name, Range range, TextEdits &edits) {
  std::string text = "${__dial_ok[10#0${NAME/*[!0-9]*/-1}<0||!${#NAME}]-GUARD}";
  constexpr StringRef number = "(${NAME//[!-]/}10#0${NAME//[!0-9]/})";
  text += demand.need == Need::Counter ? "${__dial_ok[0*(NAME=" + number.str() + ")]}NAME"
                                       : number.str();
  auto [before, after] = StringRef(text).split("GUARD");
  edits.replace(
      range, expansionAt(*demand.part, replaceAll(before, "NAME", name) + guardStart(demand, name) +
                                           "\"${" + name.str() + "-0}\" >/dev/null)" +
                                           stopIfUnmet.str() + replaceAll(after, "NAME", name)));
}

void guardName(const ShellScript &script, const Demand &demand, TextEdits &edits) {
  StringRef name = script.text.slice(demand.name.begin, demand.name.end);
  if (shellNameSize(name) == name.size())
    guardNumber(demand, name, demand.name, edits);
  else
    edits.wrap(demand.name, guardStart(demand, "") + "\"${", "-0}\")" + stopIfUnmet);
}

/// `demands` are all those of one part.
void guardPart(const ShellScript &script, ArrayRef<const Demand *> demands, TextEdits &edits) {
  const Demand &first = *demands.front();
  const ShellNode &part = *first.part;
  StringRef variable = part.is(ShellKind::Parameter) ? part.text : "";
  if (first.need == Need::Number && isPlainVariable(part))
    return guardNumber(first, variable, part.range, edits);
  if (first.need == Need::OptionalWord)
    return edits.wrap(part.range, "${" + variable + ":+\"", "\"}");
  bool splits = llvm::any_of(demands, [](const Demand *each) { return each->need == Need::Words; });
  if (first.need == Need::Words && isPlainVariable(part) &&
      part.parent->parent->is(ShellKind::For)) {
    std::string array = "__dial_words_" + llvm::utostr(part.range.begin);
    edits.wrap(part.parent->parent->range,
               " { __dial_split " + array + " \"" + script.written(part) + "\"; ", "; }");
    return edits.replace(part.range, "\"${" + array + "[@]}\"");
  }
  if (part.quoting == Quotes::None && !splits && !isInArithmetic(part))
    edits.wrap(part.range, "\"", "\"");
  for (const Demand *demand : demands)
    if (!checkOf(demand->need).name.empty())
      edits.wrap(part.range, guardStart(*demand, variable) + '"', "\")" + stopIfUnmet);
}

} // namespace

std::string whyUnmet(const Demand &demand, StringRef value) {
  StringRef digits = trimBlanks(value);
  digits.consume_front("-");
  auto [whole, fraction] = digits.split('.');
  JsonValue json;
  bool isMet = true;
  if (demand.need == Need::Number)
    isMet = isDigits(digits);
  else if (demand.need == Need::Decimal)
    isMet = isDigits((whole + fraction).str());
  else if (demand.need == Need::Only)
    isMet = !value.empty() && value.find_first_not_of(demand.characters) == npos;
  else if (demand.need == Need::Lacks)
    isMet = value.find_first_of(demand.characters) == npos;
  else if (demand.need == Need::Json)
    isMet = !readJson(value, 0, json);
  else if (demand.need == Need::NotEmpty)
    isMet = !value.empty();
  else if (demand.need == Need::NoFlag)
    isMet = !startsWith(value, "-");
  return isMet ? "" : reasonOf(demand);
}

std::string guardDemands(const ShellScript &script, ArrayRef<Demand> demands, TextEdits &edits) {
  // A place may be judged twice, as the words of an array are for each command that runs it.
  std::map<size_t, SmallVector<const Demand *, 2>> byPlace;
  bool needsFunctions = false;
  for (const Demand &demand : demands) {
    needsFunctions = needsFunctions || demand.need == Need::Key;
    if (demand.need == Need::Key ||
        (demand.part->is(ShellKind::Slot) && demand.need != Need::Number))
      continue;
    auto &same = byPlace[demand.name.size() > 0 ? demand.name.begin : demand.part->range.begin];
    if (llvm::none_of(same, [&](const Demand *other) {
          return other->need == demand.need && other->characters == demand.characters;
        }))
      same.push_back(&demand);
    needsFunctions = needsFunctions || !checkOf(demand.need).name.empty();
  }
  for (auto &[place, same] : byPlace) {
    llvm::stable_sort(same, [](const Demand *a, const Demand *b) { return a->need < b->need; });
    if (same.front()->name.size() > 0)
      guardName(script, *same.front(), edits);
    else
      guardPart(script, same, edits);
  }
  static const std::string functions = onOneLine(guardFunctions);
  return needsFunctions ? functions : "";
}

std::string expansionAt(const ShellNode &part, StringRef expansion) {
  switch (part.quoting) {
  case Quotes::None:
    return isInArithmetic(part) ? expansion.str() : '"' + expansion.str() + '"';
  case Quotes::Single:
    return "'\"" + expansion.str() + "\"'";
  case Quotes::AnsiC:
    return "'\"" + expansion.str() + "\"$'";
  default:
    return expansion.str();
  }
}

} // namespace dialc
