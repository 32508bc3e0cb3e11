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

/// With more options than this, a fix is not worth its size.
constexpr size_t mostOptions = 64;

std::string eventOf(const Item &option) { return "choice:" + option.value("value").str(); }

/// Whether it is an option whose event can stand in a list, in place of all that it yields.
bool canStandIn(const Item *option, StringRef name) {
  return option->tag == Tag::Option && option->value("yield") == name &&
         !option->value("value").empty() &&
         option->value("value").find_first_of(" ,|+&<\"'") == npos;
}

/// An option fires `choice:VALUE`, so its observers can wait for that.
void adviseOnOptionYield(Diagnostic &unknown, const Item &option, const Attribute &yield,
                         StringRef source, EventNames &events) {
  const EventNames::Uses *uses = events.find(yield.value);
  bool canFix =
      uses && uses->yielders.size() <= mostOptions &&
      llvm::all_of(uses->yielders, [&](const Item *each) { return canStandIn(each, yield.value); });
  std::string either;
  for (const Item *each :
       canFix ? ArrayRef<const Item *>(uses->yielders) : ArrayRef<const Item *>())
    either += (either.empty() ? "" : "|") + eventOf(*each);
  unknown.withHelp("an option fires " + quote(eventOf(option)) +
                   " by itself: remove this, and observe " +
                   quote(canFix ? either : eventOf(option)) + " in place of " + quote(yield.value));
  // The first of the options that share a name has the fix for all of them.
  if (!canFix || uses->yielders.front() != &option)
    return;
  // Another ask's option with the same value would start these observers too.
  bool isShared = llvm::any_of(uses->yielders, [&](const Item *each) {
    return events.countOptions(each->value("value")) > 1;
  });
  Safety safety = isShared ? Safety::Guess : Safety::Safe;
  for (Range observed : uses->observed)
    unknown.withFix(safety, observed, either);
  for (const Item *each : uses->yielders)
    unknown.withFix(safety, removalRange(*each->find("yield"), source), "");
  llvm::sort(unknown.fix->edits,
             [](const Edit &a, const Edit &b) { return a.range.begin < b.range.begin; });
}

/// An option's text with its escapes, or else its value.
StringRef writtenLabel(const Item &option, StringRef source) {
  ArrayRef<Item> pieces = option.descendants();
  StringRef label = pieces.empty()
                        ? ""
                        : source.slice(pieces.front().range.begin, pieces.back().range.end).trim();
  return label.empty() ? option.value("value") : label;
}

/// A text ask that lists the options can take several of them, unless acts wait for single ones.
void adviseOnSeveralAnswers(Diagnostic &invalid, const Item &ask, const Attribute &type,
                            StringRef source, EventNames &events) {
  SmallVector<const Item *, 8> options;
  for (const Item &child : ask.children())
    if (child.tag == Tag::Option)
      options.push_back(&child);
  if (llvm::any_of(options, [&](const Item *option) {
        return option->find("yield") || events.find(eventOf(*option));
      })) {
    invalid
        .withHelp(R"(a choice takes one answer. If that will do, use choice; if not, ask a )"
                  R"(<dial-ask response-type="confirm"> for each option, and observe its yes)")
        .withFix(Safety::Guess, type.valueRange, "choice");
    return;
  }
  invalid.withHelp(R"(a choice takes one answer; for several, use response-type="text", and )"
                   "list the options in the question, with no <dial-option>");
  if (options.size() > mostOptions || ask.boundsGuessed ||
      llvm::any_of(options, [](const Item *option) {
        return option->boundsGuessed || option->flag("disabled");
      }))
    return;
  invalid.withFix(Safety::Guess, type.valueRange, "text");
  for (const Item *option : options) {
    bool startsLine = endsWith(source.take_front(option->range.begin).rtrim(" \t"), "\n");
    invalid.withFix(Safety::Guess, option->range,
                    (startsLine ? "- " : "\n- ") + writtenLabel(*option, source));
  }
}

/// What must stand before the step's text in place of its `method` and `url`; nothing if the three
/// could be read in two ways.
std::optional<std::string> requestLineOf(const Item &step) {
  StringRef method = step.value("method");
  StringRef url = step.value("url");
  std::string text = textValue(step);
  if (!llvm::all_of(method, llvm::isAlpha) || llvm::any_of(url, isBlank) ||
      !llvm::all_of(step.children(), [](const Item &piece) { return isText(piece.tag); }))
    return std::nullopt;
  if (url.empty())
    return !method.empty() && startsWith(text, "http") ? std::optional(method.upper() + " ")
                                                       : std::nullopt;
  std::string line = (method.empty() ? "GET" : method.upper()) + " " + url.str();
  if (text.empty())
    return line;
  // Any other text may be headers as well as a body.
  bool isBody = startsWith(text, "{") || startsWith(text, "[");
  return isBody && !method.empty() ? std::optional(line + "\n\n") : std::nullopt;
}

void adviseOnRequest(Diagnostic &unknown, const Item &step, const Attribute &attribute,
                     StringRef source) {
  unknown.withHelp("write the request as the step's text: the method and the URL, then any "
                   "headers, a blank line and the body");
  // One attribute has the fix for both.
  std::optional<std::string> line = requestLineOf(step);
  if (!line || step.boundsGuessed || attribute.name != (step.find("url") ? "url" : "method"))
    return;
  Safety safety = isOneOf(step.value("env"), "http https") ? Safety::Safe : Safety::Guess;
  StringRef written = source.slice(step.range.begin, step.range.end);
  if (!textValue(step).empty()) {
    std::string buffer;
    size_t begin = skipBlanks(decodedText(step, buffer), 0);
    addTextFix(unknown, safety, step, Edit{{begin, begin}, *line});
  } else if (endsWith(written, "/>")) {
    unknown.withFix(safety, {step.range.end - 2, step.range.end},
                    ">" + escapeText(*line) + "</" + step.text + ">");
  } else {
    size_t endTag = step.range.begin + written.rfind('<');
    unknown.withFix(safety, {endTag, endTag}, escapeText(*line));
  }
  for (const Attribute &moved : llvm::reverse(step.attributes()))
    if (unknown.fix && (moved.name == "method" || moved.name == "url"))
      unknown.fix->edits.insert(unknown.fix->edits.begin(), {removalRange(moved, source), ""});
}

/// In lower case, and without the `-` or `_` that models put in or leave out.
std::string lettersOf(StringRef value) {
  std::string letters = value.lower();
  std::erase_if(letters, [](char c) { return !llvm::isAlpha(c); });
  return letters;
}

/// But a multiple-choice question has one answer.
bool asksForSeveral(StringRef letters) {
  return (startsWith(letters, "multi") && !isOneOf(letters, "multiplechoice multiline")) ||
         endsWith(letters, "multi") || endsWith(letters, "multiple") || endsWith(letters, "many") ||
         isOneOf(letters, "checkbox checkboxes checklist tags");
}

bool adviseOnResponseType(Diagnostic &invalid, const Attribute &type) {
  struct Synonyms {
    llvm::StringLiteral type, help, words;
  };
  static constexpr Synonyms table[] = {
      {"text", "use text, and say in the question which form the answer should have",
       "date time datetime email url phone tel string textarea freetext freeform multiline "
       "password input open"},
      {"confirm", "use confirm for a yes or a no", "boolean bool yesno approval confirmation"},
      {"choice", "use choice, with a <dial-option> for each answer",
       "select singleselect singlechoice multiplechoice choices radio dropdown option options "
       "enum"},
      {"number", "use number", "integer int float decimal numeric amount currency range rating"},
      {"file", "use file", "upload image attachment document"}};
  const auto *row = llvm::find_if(
      table, [&](const Synonyms &row) { return isOneOf(lettersOf(type.value), row.words); });
  if (row == std::end(table))
    return false;
  invalid.withHelp(row->help).withFix(Safety::Guess, type.valueRange, row->type);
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
      if (item.tag == Tag::Option)
        ++optionCounts[item.value("value")];
      for (StringRef yielded : wordsOf(item.value("yield"), nameSeparators))
        (*uses)[yielded].yielders.push_back(&item);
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

size_t EventNames::countOptions(StringRef value) const {
  assert(uses);
  return optionCounts.lookup(value);
}

bool EventNames::standIn(StringRef text) {
  return llvm::any_of(wordsOf(text, " ,|+&!=()[]{}\"'"),
                      [&](StringRef word) { return startsWith(word, "choice:") || find(word); });
}

void renameElement(Diagnostic &diagnostic, Safety safety, const Item &element, StringRef source,
                   StringRef name, StringRef attributes) {
  diagnostic.withFix(safety, element.nameRange(), name + attributes);
  StringRef written = source.slice(element.range.begin, element.range.end);
  bool isClosed = written.consume_back(">");
  written = written.rtrim();
  if (isClosed && written.consume_back(element.text) && endsWith(written, "</")) {
    size_t begin = element.range.begin + written.size();
    diagnostic.withFix(safety, {begin, begin + element.text.size()}, name);
  }
}

bool soundsLikeAGate(StringRef attribute) {
  static constexpr StringRef starts[] = {"if",        "when",    "after", "depend", "need",
                                         "require",   "wait",    "await", "unless", "cond",
                                         "trigger",   "gate",    "guard", "listen", "only",
                                         "subscribe", "precond", "on-",   "on_"};
  static constexpr StringRef ends[] = {"-if", "_if", "If", "-when", "_when", "When", "-on", "_on"};
  return isOneOf(attribute, "on once upon") ||
         llvm::any_of(starts,
                      [&](StringRef start) { return startsWithAnyCase(attribute, start); }) ||
         llvm::any_of(ends, [&](StringRef end) { return endsWith(attribute, end); });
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
    adviseOnRequest(unknown, element, attribute, source);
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

bool adviseOnValue(Diagnostic &invalid, const Item &element, const Attribute &attribute,
                   StringRef source, EventNames &events) {
  if (attribute.name == "response-type" && asksForSeveral(lettersOf(attribute.value))) {
    adviseOnSeveralAnswers(invalid, element, attribute, source, events);
    return true;
  }
  if (attribute.name == "response-type")
    return adviseOnResponseType(invalid, attribute);
  return (attribute.name == "timeout" || attribute.name == "interval") &&
         adviseOnSeconds(invalid, attribute);
}

} // namespace dialc
