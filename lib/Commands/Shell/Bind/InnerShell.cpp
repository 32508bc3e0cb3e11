// Code for another shell is judged as a script too. It cannot be given guards, so whatever would
// need one there is refused.
#include "Basic/Text.h"
#include "Commands/Shell/Bind/Judgement.h"
#include "Commands/Shell/Lint/Destructive.h"

namespace dialc {
namespace {

constexpr size_t maxDepth = 3;

/// The code as the other shell gets it, with a slot for each expansion of this shell.
struct InnerCode {
  std::string text;
  std::vector<Slot> slots;
  std::vector<ValueSet> values;
  uint32_t quoted = 0;

  InnerCode(const Judgement &judgement, Arguments words) {
    for (const Argument &word : words) {
      if (isLiteral(*word.word))
        text += word.text;
      else
        addParts(judgement, *word.word, words.size() == 1);
      text += ' ';
    }
  }

  void addParts(const Judgement &judgement, const ShellNode &word, bool isAlone) {
    for (const ShellNode &part : word.children()) {
      if (part.is(ShellKind::Text)) {
        text += part.text;
        continue;
      }
      // A whole command line may have been quoted word by word.
      bool isLine = isAlone && word.first == word.last && !quotesOneWord(judgement, part);
      uint32_t bits = isLine ? 0 : judgement.flow.of(part).quoted;
      slots.push_back({{text.size(), text.size() + 2}});
      values.push_back({bits});
      quoted |= bits;
      text += "{}";
    }
  }

  static bool quotesOneWord(const Judgement &judgement, const ShellNode &part) {
    if (!part.is(ShellKind::Substitution))
      return endsWith(judgement.script.written(part), "@Q}") &&
             !judgement.script.written(part).contains('[');
    const ShellNode *pipeline = part.first->first;
    if (!pipeline || !pipeline->first)
      return false;
    ShellCalls calls(judgement.script, *pipeline->first);
    Arguments words = calls.arguments();
    return words.size() > 1 && startsWith(words[0].text, "%q") && words[1].word->first &&
           words[1].word->first->is(ShellKind::Slot);
  }
};

bool needsRefusal(const Judgement &inner, const Demand &demand) {
  switch (demand.need) {
  case Need::Key:
  case Need::NotEmpty:
  case Need::NoFlag:
  case Need::Words:
  case Need::OptionalWord:
    return false;
  case Need::OneWord: {
    const ShellNode *command = demand.part->enclosing(ShellKind::Simple);
    return command && isDestructive({inner.script, *command});
  }
  default:
    return true;
  }
}

} // namespace

void judgeInnerShell(Judgement &judgement, const ShellCall &call, Arguments words,
                     ValueSet arguments, ValueSet input) {
  InnerCode code(judgement, words);
  std::string inCode = ", in the code for " + quote(call.program);
  ShellScript script(code.text, code.slots);
  if (script.fault || judgement.depth == maxDepth)
    return judgement.refuse(nullptr, code.quoted, "part of what cannot be read" + inCode,
                            "run the command directly");
  Definitions definitions(script);
  bool isLocal = !call.isRemote && !call.find(FormKind::Login);
  OuterValues outer{judgement.flow, isLocal, code.values, arguments, input};
  ValueFlow flow(script, definitions, &outer);
  Judgement inner(script, definitions, flow);
  inner.depth = judgement.depth + 1;
  judgeScript(inner);

  forEachNode(script.root(), [&](const ShellNode &node) {
    if (node.is(ShellKind::Slot) && node.quoting != Quotes::None)
      judgement.refuse(nullptr, flow.of(node).all(), "quoted twice" + inCode,
                       "remove the quotes around what printf %q gives, since they undo its own");
  });
  for (const UnsafePlace &place : inner.unsafePlaces)
    judgement.refuse(nullptr, place.values, place.role + inCode, place.help);
  for (const Demand &demand : inner.demands)
    if (needsRefusal(inner, demand))
      judgement.refuse(nullptr, inner.valuesOf(demand), "unguarded" + inCode,
                       demand.need == Need::OneWord
                           ? "put double quotes around the variable"
                           : "move the arithmetic, the script or the document that holds it out of "
                             "that code");
}

} // namespace dialc
