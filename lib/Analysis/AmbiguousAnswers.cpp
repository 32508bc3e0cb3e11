// ambiguous-outcome: the ways in which the names leave open what a yes means.
#include "Analysis/Pass.h"
#include "IR/ContextKeys.h"
#include "IR/Words.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace dialc {
namespace {

class AmbiguityCheck {
public:
  explicit AmbiguityCheck(const PassContext &context) : context(context), graph(context.graph) {}

  void check(NodeId id) {
    node = id;
    names = graph.yieldsOf(id).take_while([](const Yield &yield) { return !yield.when.option; });
    if (names.empty())
      return;
    Tag kind = graph[id].kind;
    AskType type = graph[id].askType;
    if (kind == Tag::Suggest || kind == Tag::Delegate)
      checkPositiveNames();
    else if (type == AskType::Confirm && !checkPositiveNames() && !checkLeadingRefusal())
      checkHiddenRefusal();
    else if (type == AskType::Choice && !checkPositiveNames())
      checkApprovalOnChoice();
    else if (type == AskType::Text)
      checkApprovalOnText();
  }

private:
  StringRef nameOf(const Yield &yield) const { return graph[yield.event].name; }

  template <typename Test> const Yield *find(Test test) const {
    const Yield *found = llvm::find_if(names, test);
    return found == names.end() ? nullptr : found;
  }

  const Yield *findClass(WordClass word) const {
    return find([&](const Yield &yield) { return yield.wordClass == word; });
  }

  Diagnostic &report(const Yield &yield, const Twine &message) const {
    return context.report(Code::AmbiguousOutcome, node, yield.range, message);
  }

  bool checkPositiveNames() const {
    const Yield *unlisted = findClass(WordClass::Unlisted);
    const Yield *other =
        find([&](const Yield &yield) { return &yield != unlisted && isPositive(yield.wordClass); });
    if (!unlisted || !other)
      return false;
    const Yield &first = *std::min(unlisted, other);
    const Yield &second = *std::max(unlisted, other);
    std::string subject = subjectOf(nameOf(first));
    std::string help = "end each name in a word that gives its outcome: yield=\"" + subject;
    if (graph[node].askType == AskType::Choice)
      help = "end each name in its option's value, as in " +
             quote(subject + ":" + exampleOption().str()) + ", or observe choice:VALUE";
    else if (graph[node].kind == Tag::Ask)
      help += ":confirmed " + subject + ":cancelled\"";
    else if (graph[node].kind == Tag::Suggest)
      help += ":selected " + subject + ":dismissed\"";
    else
      help += ":accepted " + subject + ":rejected\"";
    report(*unlisted, quote(nameOf(first)) + " and " + quote(nameOf(second)) +
                          " would both fire on the same answer")
        .withHelp(help);
    return true;
  }

  StringRef exampleOption() const {
    IdRange<Option> options = graph[node].options;
    return options.empty() ? "VALUE" : graph[*options.begin()].value;
  }

  bool checkLeadingRefusal() const {
    const Yield &first = names.front();
    if (first.wordClass != WordClass::Refusal || findClass(WordClass::Approval) ||
        findClass(WordClass::Done))
      return false;
    std::string subject = nameOf(first).contains(':') ? subjectOf(nameOf(first)) + ":" : "";
    report(first, quote(nameOf(first)) + " stands first, like a yes, but would fire on a no")
        .withHelp("name the answers, not their effects: yield=\"" + subject + "confirmed " +
                  subject + "declined\"");
    return true;
  }

  /// `cancel-order` may well be what a yes does; `cancelled-by-user` is not.
  void checkHiddenRefusal() const {
    const Yield *unlisted = findClass(WordClass::Unlisted);
    auto tellsOfRefusal = [&](StringRef word) {
      return word.endswith_insensitive("ed") &&
             classOfWord(word, context.options) == WordClass::Refusal;
    };
    if (unlisted && !graph[unlisted->event].observers.empty() &&
        llvm::any_of(wordsOf(nameOf(*unlisted)), tellsOfRefusal))
      report(*unlisted, quote(nameOf(*unlisted)) + " reads as a refusal, but would fire on a yes")
          .withHelp(R"(only the last word of a name counts: yield="confirmed cancelled")");
  }

  void checkApprovalOnChoice() {
    auto isApproval = [&](StringRef word) {
      return classOfWord(word, context.options) == WordClass::Approval;
    };
    const Yield *approval = find([&](const Yield &yield) {
      return yield.when.side == Side::Positive &&
             llvm::any_of(wordsOf(nameOf(yield)), isApproval) && !answerIsData(yield);
    });
    if (!approval)
      return;
    size_t firing = 0;
    const Option *doubtful = nullptr;
    for (OptionId id : graph[node].options) {
      if (!graph[id].enabled || graph[id].side != Side::Positive)
        continue;
      ++firing;
      if (!isApproval(graph[id].value))
        doubtful = &graph[id];
    }
    if (firing < 2 || !doubtful)
      return;
    report(*approval, quote(nameOf(*approval)) + " would fire for " + countOf(firing, "option") +
                          ", whichever is chosen")
        .withNote(doubtful->item->find("value")->valueRange,
                  "choosing " + quote(doubtful->value) + " would fire it")
        .withHelp("observe the option's own event, such as " +
                  quote("choice:" + exampleOption().str()) +
                  ", and remove this name; or ask with response-type=\"confirm\"");
  }

  void checkApprovalOnText() {
    if (graph[node].item->find("response-type") && !findClass(WordClass::Refusal))
      return;
    if (const Yield *approval = find([&](const Yield &yield) {
          return yield.wordClass == WordClass::Approval && !answerIsData(yield);
        }))
      report(*approval, "any text would fire " + quote(nameOf(*approval)) + ", even \"no\"")
          .withHelp(R"(for a yes or no, use response-type="confirm"; for text, yield a name such )"
                    "as 'answered'");
  }

  /// Whether an observer of the name uses the ask's `context-key`.
  bool answerIsData(const Yield &yield) {
    StringRef key = graph[node].item->value("context-key");
    if (key.empty())
      return false;
    auto [used, isNew] = variablesUsed.try_emplace(yield.event);
    if (isNew)
      for (NodeId observer : graph.observersOf(yield.event))
        addVariables(*graph[observer].item, used->second);
    return used->second.contains(variableFor(key));
  }

  static void addVariables(const Item &act, llvm::StringSet<> &variables) {
    auto addKey = [&](StringRef key) { variables.insert(variableFor(key)); };
    forEachPlaceholder(textValue(act), [&](StringRef, StringRef key) { addKey(key); });
    for (const Item &step : act.children()) {
      if (step.tag != Tag::Step)
        continue;
      std::string command = textValue(step);
      forEachVariable(command, [&](StringRef name) { variables.insert(name); });
      forEachPlaceholder(command, [&](StringRef, StringRef key) { addKey(key); });
      if (step.value("env") == "sql")
        for (StringRef after : llvm::drop_begin(llvm::split(command, ':')))
          addKey(after.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; }));
    }
  }

  const PassContext &context;
  const Graph &graph;
  NodeId node;
  /// The node's yields that belong to no option.
  ArrayRef<Yield> names;
  std::map<EventId, llvm::StringSet<>> variablesUsed;
};

} // namespace

void checkAmbiguousAnswers(const PassContext &context) {
  AmbiguityCheck ambiguity(context);
  for (NodeId node : context.graph.outer().nodes)
    ambiguity.check(node);
}

} // namespace dialc
