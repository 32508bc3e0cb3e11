// bad-command, unsafe-reference and interactive-command: what lib/Commands finds in one step alone.
#include "Analysis/Pass.h"

namespace dialc {
namespace {

/// A `]]>` in the text after a CDATA section, which an earlier one has ended.
std::optional<Range> findSecondCDataEnd(const Item &step) {
  constexpr StringRef closer = "]]>";
  bool afterCData = false;
  for (const Item &piece : step.children()) {
    afterCData = afterCData || piece.tag == Tag::CData;
    if (size_t at = afterCData && piece.tag == Tag::Text ? piece.text.find(closer) : npos;
        at != npos)
      return Range(piece.range.begin + at, piece.range.begin + at + closer.size());
  }
  return std::nullopt;
}

void reportFindings(const PassContext &context, const StepFacts &facts) {
  auto report = [&](Code code, ArrayRef<Finding> findings) {
    for (const Finding &finding : findings.take_front(maxFindings))
      reportFinding(context, code, facts.step, finding);
  };
  report(Code::BadCommand, facts.faults);
  report(Code::UnsafeReference, facts.unsafeSlots);
  if (facts.interactive)
    report(Code::InteractiveCommand, *facts.interactive);
  if (facts.failure)
    reportFinding(context, Code::BadCommand, facts.step, *facts.failure).severity =
        Severity::Warning;
}

} // namespace

void checkCommandFindings(const PassContext &context) {
  ArrayRef<StepFacts> coming = context.stepFacts;
  for (NodeId step : context.graph.allSteps()) {
    const Node &node = context.graph[step];
    const StepFacts *facts =
        !coming.empty() && coming.front().step == step ? coming.data() : nullptr;
    coming = coming.drop_front(facts ? 1 : 0);
    if (std::optional<Range> closer =
            node.holds(Tag::CData) ? findSecondCDataEnd(*node.item) : std::nullopt)
      context
          .report(Code::BadCommand, step, *closer, "an earlier ']]>' has already ended this CDATA")
          .withHelp("write the command without CDATA, and with &lt; for < and &amp; for &; or "
                    "write the inner ]]> as ]]]]><![CDATA[>");
    else if (facts && !node.item->boundsGuessed)
      reportFindings(context, *facts);
  }
}

} // namespace dialc
