#include "Commands/Python/TextLoop.h"

#include "Commands/Slots.h"

namespace dialc {

void findTextLoops(const PythonSource &source, CommandFacts &facts) {
  size_t end = source.tokens.size();
  for (size_t index = 0; index < end; ++index) {
    if (!source[index].is("for"))
      continue;
    size_t items = source.find({index + 1, end}, {"in", "for"}) + 1;
    if (source[items].isOneOf({"enumerate", "sorted", "reversed"}) && source[items + 1].is("("))
      items += 2;
    if (source[items].kind != PythonToken::Kind::Slot || source[items + 1].isOneOf({".", "["}))
      continue;
    const Slot &slot = slotsWithin(source.slots, source.rangeOf(items)).front();
    std::string written = source[items].text.str();
    if (slot.isText)
      facts.faults.push_back({slot.range,
                              written + " is a text, so this loop would go by its characters",
                              "loop over " + written + ".splitlines() or json.loads(" + written +
                                  "); if characters are meant, over list(" + written + ")"});
  }
}

} // namespace dialc
