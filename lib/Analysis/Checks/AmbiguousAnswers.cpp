// ambiguous-outcome: the ways in which the names leave open what a yes means.

#include "Analysis/Checks/EventFixes.h"
#include "Analysis/Checks/GuessedOutcomes.h"
#include "Analysis/Facts/Consequences.h"
#include "Analysis/Facts/ValueUses.h"
#include "IR/Mentions.h"
#include "IR/Words.h"

namespace dialc {
namespace {

class AnswerCheck {
public:
  explicit AnswerCheck(const PassContext &context) : context(context), graph(context.graph) {}

  void check(NodeId id) {
    node = id;
    names = sharedNames(graph, id);
    if (names.empty() || hasUnsettledFirstName(graph, names))
      return;
    AskType type = graph[id].askType;
    if (graph[id].kind != Tag::Ask)
      checkPositiveNames();
    else if (type == AskType::Confirm && !checkPositiveNames())
      checkHiddenRefusal();
    else if (type == AskType::Choice && find([&](const Yield &name) { return isObserved(name); }) &&
             !checkPositiveNames())
      checkApprovalOnChoice();
    else if (type == AskType::Text)
      checkApprovalOnText();
  }

private:
  StringRef nameOf(const Yield &yield) const { return graph[yield.event].name; }
  bool isObserved(const Yield &yield) const { return graph[yield.event].isObserved(); }

  const Yield *find(function_ref<bool(const Yield &)> test) const {
    const auto *found = llvm::find_if(names, [&](const Yield *name) { return test(*name); });
    return found == names.end() ? nullptr : *found;
  }

  const Yield *findUndecided() const {
    return find([](const Yield &name) {
      return isUndecided(name.wordClass) && name.when.side == Side::Positive;
    });
  }

  Diagnostic &report(const Yield &yield, const Twine &message) const {
    return context.report(Code::AmbiguousOutcome, node, yield.range, message);
  }

  bool checkPositiveNames() const {
    const Yield *undecided = findUndecided();
    const Yield *other = find(
        [&](const Yield &name) { return &name != undecided && name.when.side == Side::Positive; });
    if (!undecided || !other)
      return false;
    const Yield &first = *std::min(undecided, other);
    const Yield &second = *std::max(undecided, other);
    Diagnostic &both = report(*undecided, quote(nameOf(first)) + " and " + quote(nameOf(second)) +
                                              " would both fire on the same answer");
    if (graph[node].askType == AskType::Choice) {
      suggestOptionNames(both, first);
      return true;
    }
    both.withHelp("end each name in a word that gives its outcome, as in " +
                  quote(nameOnSide(graph, *undecided, Side::Positive)) + " or " +
                  quote(nameOnSide(graph, *undecided, Side::Negative)));
    for (const Yield *name : names)
      if (isUndecided(name->wordClass) && name->when.side == Side::Positive)
        spellOutSide(both, context, *name, name == names.front() ? Side::Positive : Side::Negative);
    return true;
  }

  void suggestOptionNames(Diagnostic &diagnostic, const Yield &example) const {
    IdRange<Option> options = graph[node].options;
    diagnostic.withHelp("end each name in its option's value, as in " +
                        quote(subjectOf(nameOf(example)) + ":" + exampleOption().str()) +
                        ", or observe choice:VALUE");
    Names written = writtenYields(graph, node);
    for (size_t index = 0; index < written.size(); ++index) {
      const Yield &name = *written[index];
      if (name.when != Condition() || !isUndecided(name.wordClass))
        continue;
      if (index < options.size() && written.size() >= options.size())
        renameEvent(diagnostic, context, name,
                    nameOf(name) + ":" + graph[OptionId(options.first + index)].value);
      else
        spellOutSide(diagnostic, context, name, Side::Positive);
    }
  }

  bool isApproval(StringRef word) const {
    return classOfWord(word, context.options) == WordClass::Approval;
  }

  /// An approval if there is one, and else the first that is no refusal.
  StringRef exampleOption() const {
    StringRef example;
    for (OptionId id : graph[node].options)
      if (graph[id].side == Side::Positive && (example.empty() || isApproval(graph[id].value)))
        example = graph[id].value;
    return example.empty() ? "VALUE" : example;
  }

  /// `cancel-order` may well be what a yes does; `cancelled-by-user` is not.
  void checkHiddenRefusal() const {
    const Yield *name = findUndecided();
    auto tellsOfRefusal = [&](StringRef word) {
      return endsWithAnyCase(word, "ed") &&
             classOfWord(word, context.options) == WordClass::Refusal;
    };
    if (!name || !isObserved(*name) || llvm::none_of(wordsOf(nameOf(*name)), tellsOfRefusal))
      return;
    Diagnostic &hidden =
        report(*name, quote(nameOf(*name)) + " reads as a refusal, but would fire on a yes")
            .withHelp(R"(only the last word of a name counts: yield="confirmed cancelled")");
    // A confirm may not begin with a refusal, so a yes is put before it.
    hidden.withFix(Safety::Guess, {name->range.begin, name->range.begin}, "confirmed ");
    spellOutSide(hidden, context, *name, Side::Negative);
  }

  void checkApprovalOnChoice() {
    const Yield *approval = find([&](const Yield &name) {
      return name.when.side == Side::Positive &&
             llvm::any_of(wordsOf(nameOf(name)),
                          [&](StringRef word) { return isApproval(word); }) &&
             !answerIsData(name);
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
    std::string own = (nameOf(*approval) + ":" + exampleOption()).str();
    Diagnostic &any = report(*approval, quote(nameOf(*approval)) + " would fire for " +
                                            countOf(firing, "option") + ", whichever is chosen")
                          .withNote(doubtful->item->find("value")->valueRange,
                                    "choosing " + quote(doubtful->value) + " would fire it")
                          .withHelp("end the name in its option's value, as in " + quote(own) +
                                    "; or ask with response-type=\"confirm\"");
    renameEvent(any, context, *approval, own);
  }

  void checkApprovalOnText() {
    const Item &ask = *graph[node].item;
    const Attribute *type = ask.find("response-type");
    bool looksLikeConfirm =
        !type || find([](const Yield &name) { return name.wordClass == WordClass::Refusal; });
    const Yield *approval = find([&](const Yield &name) {
      bool readsAsYes = name.wordClass == WordClass::Approval
                            ? looksLikeConfirm || startsCommand(name)
                            : !type && isVerbBesideNo(name) && startsCommand(name);
      return readsAsYes && !answerIsData(name);
    });
    if (!approval)
      return;
    Range afterName(ask.nameRange().end, ask.nameRange().end);
    report(*approval, "any text would fire " + quote(nameOf(*approval)) + ", even \"no\"")
        .withHelp(R"(for a yes or no, use response-type="confirm"; for text, yield a name such )"
                  "as 'answered'")
        .withFix(Safety::Guess, type ? type->valueRange : afterName,
                 type ? "confirm" : R"( response-type="confirm")");
  }

  /// `ship` in `ship hold`; but `answered` and `name:given` say only that some text came.
  bool isVerbBesideNo(const Yield &name) const {
    return names.size() == 2 && &name == names.front() && name.wordClass == WordClass::Unlisted &&
           names.back()->when.side == Side::Negative && !endsWith(nameOf(name), "ed") &&
           !endsWith(nameOf(name), "en");
  }

  bool startsCommand(const Yield &name) {
    if (commands.empty())
      commands = findConsequences(graph, &Node::isCommand);
    return llvm::any_of(graph.yieldsOf(node), [&](const Yield &yield) {
      return yield.range == name.range && commands[yield.event];
    });
  }

  /// Whether an observer of the name uses the answer.
  bool answerIsData(const Yield &name) {
    auto [used, isNew] = answersUsed.try_emplace(name.event);
    if (isNew)
      for (NodeId observer : graph.observersOf(name.event))
        used->second.add(context, observer);
    return used->second.has(graph, node);
  }

  const PassContext &context;
  const Graph &graph;
  NodeId node;
  Names names;
  Table<Event, NodeId> commands;
  std::map<EventId, UsedAnswers> answersUsed;
};

} // namespace

void checkAmbiguousAnswers(const PassContext &context) {
  AnswerCheck answers(context);
  for (NodeId node : context.graph.outer().nodes)
    if (context.graph[node].isQuestion())
      answers.check(node);
}

} // namespace dialc
