#include "Commands/Python/Python.h"

#include "Commands/Python/Calls.h"
#include "Commands/Python/Names.h"
#include "Commands/Python/TextLoop.h"

namespace dialc {
namespace {

using Kind = PythonToken::Kind;

/// Whether the slot stands where Python takes a name or a statement, and no value.
bool standsForCode(const PythonSource &source, size_t index) {
  const PythonToken &before = source[index - 1], &own = source[index], &next = source[index + 1];
  auto isWord = [](const PythonToken &each) {
    return each.kind == Kind::Name || each.kind == Kind::Slot;
  };
  return (isWord(before) && before.text.end() == own.text.begin()) ||
         (isWord(next) && next.text.begin() == own.text.end()) ||
         before.isOneOf({".", "import", "def", "class"}) || next.isOneOf({"import", "("}) ||
         (source.endsStatement(index - 1) && (source.endsStatement(index + 1) || next.is("=")));
}

} // namespace

CommandFacts inspectPython(const PythonSource &source) {
  if (startsWith(source.text, "```"))
    return {{{{0, 3}, "a Markdown fence is no Python", "remove the fence's two lines"}}};
  if (source.tooDeep)
    return {{{*source.tooDeep, "Python takes no more than 200 open brackets",
              "close the brackets before this one, or give the inner parts names"}}};
  CommandFacts facts;
  for (size_t index = 0; index < source.tokens.size(); ++index) {
    const PythonToken &token = source[index];
    if (token.kind == Kind::Slot && standsForCode(source, index))
      facts.unsafeSlots.push_back(
          {source.rangeOf(index), token.text.str() + " would be Python code",
           "write the code out; a reference can stand for a value, or inside a string"});
    else if (!facts.interactive && token.is("input") && source[index + 1].is("(") &&
             !source[index - 1].isOneOf({".", "def"}))
      facts.interactive = {source.rangeOf(index),
                           "'input' waits for a person, and a step has no terminal",
                           "ask with a <dial-ask id=\"ID\">, and use {{ID}} here"};
  }
  if (!source.slots.empty())
    findTextLoops(source, facts);
  checkPythonCalls(source, facts);
  notePythonNames(source, facts);
  return facts;
}

} // namespace dialc
