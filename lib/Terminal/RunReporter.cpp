#include "Terminal/RunReporter.h"

#include "Basic/Text.h"
#include "Commands/Slots.h"
#include "Emit/Caption.h"
#include "Terminal/Presentation.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

std::string failureOf(const Resolution &resolution) {
  if (resolution.action && resolution.action->status == ActionStatus::Invalid)
    return "invalid, and not offered: " + resolution.action->hint;
  if (!resolution.step)
    return "as scripted";
  const StepRecord &result = *resolution.step;
  return result.problem.empty() ? "exit " + std::to_string(result.exit.value_or(0))
                                : excerpt(result.problem, result.problem.size());
}

bool isInSummary(const Record &record, NodeId id, const Resolution &resolution) {
  const Node &node = record.graph[id];
  // A block's failure is told by its steps, unless a dry run scripted it.
  if (node.steps)
    return !resolution.isPositive() && record.failures(node.steps).empty();
  return node.kind == Tag::Step || resolution.outcome.condition.side == Side::ActionFailure ||
         (resolution.isPositive() && record.nodes[id].isActionable);
}

/// The lines of one kind in the summary.
struct Section {
  StringRef label;
  Colour colour;
  size_t count = 0;
  std::vector<std::string> lines;

  void add(function_ref<std::string()> line) {
    constexpr size_t maxShown = 30;
    if (count++ < maxShown)
      lines.push_back(line());
  }
};

} // namespace

void RunReporter::show(const ShowTask &task) {
  const Node &node = graph[task.node];
  auto aside = [&](const Twine &text) {
    screen.print(screen.paint(Colour::Dim, "(" + printable(text.str()) + ")") + "\n");
  };
  if (node.kind == Tag::Declare)
    return aside(task.overruled ? node.contextKey() + " stays as the host set it"
                                : "set " + node.contextKey());
  if (node.kind == Tag::Phatic)
    aside(node.item->value("signal"));
  screen.print(present(graph, task.node, task.content));
}

void RunReporter::show(const AskTask &task) { screen.print(present(graph, task)); }

void RunReporter::showScripted(const Resolution &answer) {
  bool isSuperseded = answer.action && answer.action->status == ActionStatus::Superseded;
  StringRef word = isSuperseded ? nameOf(ActionStatus::Superseded) : answer.outcome.kind;
  std::string json = screen.secrets.maskJson(answer.value.json);
  screen.print("> " + printable(json.empty() ? word.str() : valueText(json)) + "\n");
}

void RunReporter::stepStarted(NodeId step) {
  if (dryRun && graph[step].isProposal)
    screen.print("would call " + printable(actionOf(graph[step])) + "\n");
  else if (dryRun)
    screen.print("would run" +
                 presentCommand(graph, step, session.binder().preview(step)).substr(1));
  else
    screen.live[step] =
        "running " + printable(graph.fullId(step)) + ": " + captionOf(graph[step], 200);
}

void RunReporter::showLines(NodeId step, bool isError, StringRef lines) {
  std::string name = (isError ? screen.paintError : screen.paint)(
      isError ? Colour::Yellow : Colour::Cyan, printable(graph.fullId(step)) + " | ");
  std::string shown;
  for (StringRef line : llvm::split(lines, '\n')) {
    shown += name;
    // A tab keeps the columns of a table, and harms no terminal.
    for (StringRef field : llvm::split(line.rtrim('\r'), '\t'))
      shown.append(printable(field)).push_back('\t');
    shown.back() = '\n';
  }
  if (isError)
    screen.printError(shown);
  else
    screen.print(shown);
}

void RunReporter::stepOutput(NodeId step, bool isError, StringRef bytes) {
  constexpr size_t longestLine = 1 << 16;
  auto &[held, partial] = streams[step][isError ? 1 : 0];
  held += bytes;
  partial += screen.secrets.takeMasked(held);
  if (size_t end = partial.rfind('\n'); end != npos) {
    showLines(step, isError, StringRef(partial).take_front(end));
    partial.erase(0, end + 1);
  }
  if (partial.size() > longestLine) {
    // The last character may not be whole yet.
    size_t end = partial.size() - 1;
    while (isContinuationByte(partial[end]) && end + 4 > partial.size())
      --end;
    showLines(step, isError, StringRef(partial).take_front(end));
    partial.erase(0, end);
  }
  // A progress bar never ends its line, so its latest state shows as the step's live line.
  StringRef latest = StringRef(partial).rtrim('\r');
  if (!latest.empty())
    screen.live[step] = "running " + printable(graph.fullId(step)) + ": " +
                        printable(excerpt(latest.substr(latest.rfind('\r') + 1), 200));
}

void RunReporter::stepEnded(NodeId step) {
  screen.live.erase(step);
  auto both = streams.extract(step);
  if (!both)
    return;
  for (bool isError : {false, true}) {
    const auto &[held, partial] = both.mapped()[isError ? 1 : 0];
    std::string text = partial + screen.secrets.mask(held);
    if (StringRef rest = text; rest.consume_back("\n") || !rest.empty())
      showLines(step, isError, rest);
  }
}

void RunReporter::summarize(const WaitReasons &reasons, StringRef ending) {
  const Record &record = session.record();
  Section ran{dryRun ? "dry-run" : "ran", Colour::Green};
  Section failed{"failed", Colour::Red};
  Section waiting{"waiting", Colour::Yellow};
  Section skipped{"skipped", Colour::Dim};
  std::set<NodeId> unrecovered;
  for (size_t scope = 0; scope < graph.scopes.size(); ++scope)
    llvm::copy(record.failures(ScopeId(scope)), std::inserter(unrecovered, unrecovered.end()));
  for (const auto &entry : record.resolutions) {
    NodeId node = entry.first;
    if (!isInSummary(record, node, entry.second))
      continue;
    NodeId act = graph.actOf(node);
    bool recovered = !unrecovered.contains(node) ||
                     (record.resolutions.contains(act) && !unrecovered.contains(act));
    if (entry.second.isPositive())
      ran.add([&] { return graph.fullId(node); });
    else
      failed.add([&] {
        return graph.fullId(node) + ": " + failureOf(entry.second) +
               (recovered ? " (recovered)" : "");
      });
  }
  for (const auto &entry : reasons)
    waiting.add([&] { return graph.fullId(entry.first) + ": " + entry.second; });
  for (NodeId node : record.skipped())
    skipped.add([&] {
      std::vector<std::string> names;
      llvm::transform(record.missing(node), std::back_inserter(names), quote);
      if (names.empty())
        return graph.fullId(node) + ": it was not started";
      return graph.fullId(node) + ": " + shorten(listOf(names, "and"), 200) +
             (reasons.empty() ? " did not fire" : " has not fired");
    });

  std::string text = "\n";
  for (const Section *section : {&ran, &failed, &waiting, &skipped}) {
    std::string label =
        screen.paint(section->colour, section->label) + std::string(9 - section->label.size(), ' ');
    for (const std::string &line : section->lines)
      text += label + printable(line) + "\n";
    if (section->count > section->lines.size())
      text += label + std::to_string(section->count - section->lines.size()) + " more\n";
  }
  screen.print(text + screen.paint(Colour::Bold, Twine(dryRun ? "dry run " : "run ") + ending) +
               ": " + countOf(ran.count, "step") + (dryRun ? " would run, " : " succeeded, ") +
               std::to_string(failed.count) + " failed, " + std::to_string(waiting.count) +
               " waiting, " + std::to_string(skipped.count) + " skipped\n");
}

} // namespace dialc
