#include "Schema/Advice.h"

#include "Basic/Text.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr llvm::StringLiteral nameSeparators = " \t\r\n,|+";

SmallVector<StringRef> wordsOf(StringRef text, StringRef separators) {
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, separators);
  return words;
}

bool isOneOf(StringRef word, StringRef words) {
  return llvm::is_contained(wordsOf(words, " "), word.lower());
}

/// An option fires `choice:VALUE`, so its observers can wait for that.
void adviseOnOptionYield(Diagnostic &unknown, const Item &option, const Attribute &yield,
                         StringRef source, EventNames &events) {
  std::string own = "choice:" + option.value("value").str();
  unknown.withHelp("an option fires " + quote(own) + " by itself: remove this, and observe that");
  const EventNames::Uses *uses = events.find(yield.value);
  if (!uses || uses->yieldCount != 1 || StringRef(own).endswith(":") ||
      StringRef(own).find_first_of(" ,|+&<\"'") != npos)
    return;
  for (Range observed : uses->observed)
    unknown.withFix(Safety::Guess, observed, own);
  unknown.withFix(Safety::Guess, removalRange(yield, source), "");
  llvm::sort(unknown.fix->edits,
             [](const Edit &a, const Edit &b) { return a.range.begin < b.range.begin; });
}

void adviseOnMethod(Diagnostic &unknown, const Item &step, const Attribute &method,
                    StringRef source) {
  unknown.withHelp("write the request as the step's text: the method and the URL, then any "
                   "headers, a blank line and the body");
  Range text = textRange(step);
  if (method.name == "method" && llvm::all_of(method.value, llvm::isAlpha) &&
      source.substr(text.begin).startswith("http"))
    unknown.withFix(Safety::Guess, removalRange(method, source), "")
        .withFix(Safety::Guess, {text.begin, text.begin}, method.value.upper() + " ");
}

bool adviseOnResponseType(Diagnostic &invalid, const Attribute &type) {
  struct Synonyms {
    llvm::StringLiteral type, help, words;
  };
  static constexpr Synonyms table[] = {
      {"text", "use text, and say in the question which form the answer should have",
       "date time datetime date-time email url phone tel string textarea free-text freetext "
       "password input open"},
      {"confirm", "use confirm for a yes or a no",
       "boolean bool yes-no yesno yes_no approval confirmation"},
      {"choice", "use choice, with a <dial-option> for each answer",
       "select single-select single-choice radio dropdown option options enum"},
      {"number", "use number", "integer int float decimal numeric amount currency range rating"},
      {"file", "use file", "upload image attachment document"},
      {"",
       "a choice takes one answer; for several, use <dial-suggest multi=\"true\"> with the items "
       "in a payload, or a text ask with no options",
       "multi multi-choice multichoice multiple-choice multi-select multiselect multiple checkbox "
       "checkboxes"}};
  const auto *row =
      llvm::find_if(table, [&](const Synonyms &row) { return isOneOf(type.value, row.words); });
  if (row == std::end(table))
    return false;
  invalid.withHelp(row->help);
  if (!row->type.empty())
    invalid.withFix(Safety::Guess, type.valueRange, row->type);
  return true;
}

bool adviseOnSeconds(Diagnostic &invalid, const Attribute &duration) {
  static constexpr std::pair<llvm::StringLiteral, uint64_t> units[] = {
      {"s sec secs second seconds", 1},
      {"m min mins minute minutes", 60},
      {"h hr hour hours", 3600},
      {"d day days", 86400}};
  StringRef unit = duration.value;
  uint32_t count = 0;
  if (unit.consumeInteger(10, count) || count == 0)
    return false;
  for (const auto &[names, seconds] : units) {
    if (!isOneOf(unit.trim(), names))
      continue;
    std::string total = std::to_string(count * seconds);
    invalid.withHelp("use a number of seconds, with no unit: " + total)
        .withFix(Safety::Guess, duration.valueRange, total);
    return true;
  }
  return false;
}

} // namespace

const EventNames::Uses *EventNames::find(StringRef name) {
  if (!uses) {
    uses.emplace();
    for (const Item &item : envelope->descendants()) {
      for (StringRef yielded : wordsOf(item.value("yield"), nameSeparators))
        ++(*uses)[yielded].yieldCount;
      const Attribute *observe = item.find("observe");
      for (StringRef observed : wordsOf(item.value("observe"), nameSeparators)) {
        size_t begin = observe->valueRange.begin + (observed.data() - observe->value.data());
        Uses &found = (*uses)[observed];
        // A decoded value is shorter than the written one, and its offsets are not the source's.
        if (observe->value.size() == observe->valueRange.size())
          found.observed.emplace_back(begin, begin + observed.size());
      }
    }
  }
  auto found = uses->find(name);
  return found == uses->end() ? nullptr : &found->second;
}

bool EventNames::standIn(StringRef text) {
  return llvm::any_of(wordsOf(text, " ,|+&!=()[]{}\"'"),
                      [&](StringRef word) { return word.startswith("choice:") || find(word); });
}

bool soundsLikeAGate(StringRef attribute) {
  static constexpr StringRef starts[] = {"if",        "when",    "after", "depend", "need",
                                         "require",   "wait",    "await", "unless", "cond",
                                         "trigger",   "gate",    "guard", "listen", "only",
                                         "subscribe", "precond", "on-",   "on_"};
  static constexpr StringRef ends[] = {"-if", "_if", "If", "-when", "_when", "When", "-on", "_on"};
  return isOneOf(attribute, "on once upon") ||
         llvm::any_of(starts,
                      [&](StringRef start) { return attribute.startswith_insensitive(start); }) ||
         llvm::any_of(ends, [&](StringRef end) { return attribute.endswith(end); });
}

bool adviseOnAttribute(Diagnostic &unknown, const Item &element, const Attribute &attribute,
                       StringRef source, EventNames &events) {
  StringRef name = attribute.name;
  bool isStep = element.tag == Tag::Step;
  bool isCommand = isStep || element.tag == Tag::Execute;
  if (element.tag == Tag::Option && name == "yield")
    adviseOnOptionYield(unknown, element, attribute, source, events);
  else if (isCommand && name == "timeout")
    unknown
        .withHelp(
            "only an ask has a timeout. Remove it: the host limits each step, and a name such "
            "as 'job:timeout' fires when that limit is reached")
        .withFix(Safety::Guess, removalRange(attribute, source), "");
  else if (isStep && isOneOf(name, "method url headers body"))
    adviseOnMethod(unknown, element, attribute, source);
  else if (isStep && isOneOf(name, "command cmd run script query"))
    unknown.withHelp("write the command as the step's text: <step>…</step>");
  else if (isCommand && isOneOf(name, "cwd dir workdir working-directory"))
    unknown.withHelp("remove it, and start the command with 'cd FOLDER &&'");
  else if (isCommand && isOneOf(name, "retry retries max-retries attempts"))
    unknown.withHelp("remove it, and loop in the command, or add a step that observes the failure");
  else if (element.tag == Tag::Execute && name == "env")
    unknown.withHelp("give env on each <step>");
  return !unknown.help.empty();
}

bool adviseOnValue(Diagnostic &invalid, const Attribute &attribute) {
  if (attribute.name == "response-type")
    return adviseOnResponseType(invalid, attribute);
  return (attribute.name == "timeout" || attribute.name == "interval") &&
         adviseOnSeconds(invalid, attribute);
}

} // namespace dialc
