// bad-command, unsafe-reference and interactive-command: what lib/Commands finds in the steps.
#include "Analysis/Pass.h"
#include "Syntax/OuterFence.h"
#include "Syntax/TagScanner.h"
#include "Syntax/TextValue.h"

#include "llvm/Support/Path.h"

namespace dialc {
namespace {

/// A `]]>` in the text after a CDATA section, which an earlier one has ended.
std::optional<Range> findSecondCDataEnd(const Item &step) {
  bool afterCData = false;
  for (const Item &piece : step.children()) {
    afterCData = afterCData || piece.tag == Tag::CData;
    if (size_t at = afterCData && piece.tag == Tag::Text ? piece.text.find(cdataCloser) : npos;
        at != npos)
      return Range(piece.range.begin + at, piece.range.begin + at + cdataCloser.size());
  }
  return std::nullopt;
}

/// Reports a fence around the whole command, which makes any other finding void.
bool reportFence(const PassContext &context, NodeId step) {
  const Node &node = context.graph[step];
  std::string buffer;
  StringRef text = decodedText(*node.item, buffer);
  std::optional<OuterFence> fence = findOuterFence(text);
  if (!fence || !startsWith(text.substr(fence->opener.end).ltrim(" \t\r"), "\n"))
    return false;
  Range whole = textRange(*node.item);
  Diagnostic &fenced = context.report(Code::BadCommand, step, {whole.begin, whole.begin + 3},
                                      "a Markdown fence is no part of a command");
  if (!fence->language.empty() && envNamed(fence->language) != node.env) {
    fenced.withHelp("remove the fence's two lines, and make sure that the step's env is the "
                    "command's language");
    return true;
  }
  addTextFix(fenced.withHelp("remove the fence's two lines"), Safety::Safe, *node.item,
             {{fence->opener, ""}, {fence->closer, ""}});
  return true;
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
  for (const std::optional<Finding> *warning : {&facts.failure, &facts.doubt})
    if (*warning)
      reportFinding(context, Code::BadCommand, facts.step, **warning).severity = Severity::Warning;
}

/// Reports each value that one step writes into a file that another runs.
void reportValuesInCodeFiles(const PassContext &context) {
  ArrayRef<StepFacts> steps = context.stepFacts();
  if (llvm::all_of(steps, [](const StepFacts &facts) { return facts.valueFiles.empty(); }))
    return;
  llvm::StringMap<std::pair<NodeId, Range>> runs;
  for (const StepFacts &facts : steps)
    for (const PathUse &use : facts.paths)
      if (use.kind == PathUse::Kind::Runs)
        runs.try_emplace(llvm::sys::path::filename(use.path), facts.step, use.range);
  for (const StepFacts &facts : steps)
    for (const PathUse &file :
         facts.unsafeSlots.empty() ? ArrayRef<PathUse>(facts.valueFiles) : ArrayRef<PathUse>())
      // A step may start in a folder that an earlier one chose, so only the file's name is
      // compared.
      if (auto run = runs.find(llvm::sys::path::filename(file.path)); run != runs.end()) {
        auto [runner, range] = run->second;
        reportFinding(context, Code::UnsafeReference, facts.step,
                      {file.range,
                       "this value would be code in " + quote(file.path) + ", which is run",
                       helpForCodeFile.str()})
            .withNote(sourceRange(*context.graph[runner].item, range),
                      context.graph.describe(runner) + " runs it");
        break;
      }
}

} // namespace

void checkCommandFindings(const PassContext &context) {
  ArrayRef<StepFacts> coming = context.stepFacts();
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
    else if (facts && !node.item->boundsGuessed && !reportFence(context, step))
      reportFindings(context, *facts);
  }
  reportValuesInCodeFiles(context);
}

} // namespace dialc
