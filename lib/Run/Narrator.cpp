#include "Run/Narrator.h"

#include "Basic/Text.h"
#include "Emit/Caption.h"
#include "Run/Presentation.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

std::string failureOf(const Resolution &resolution) {
  if (!resolution.step)
    return "as scripted";
  const StepResult &result = *resolution.step;
  return result.problem.empty() ? "exit " + std::to_string(result.exit.value_or(0))
                                : result.problem;
}

/// The lines of one kind in the summary.
struct Section {
  StringRef label;
  Colour colour;
  size_t count = 0;
  std::vector<std::string> lines;

  void add(function_ref<std::string()> line) {
    constexpr size_t mostShown = 30;
    if (count++ < mostShown)
      lines.push_back(line());
  }
};

} // namespace

void Narrator::showAct(NodeId act) {
  const Item &item = *graph[act].item;
  if (item.tag == Tag::Declare || item.tag == Tag::Phatic)
    screen.print(
        screen.paint(
            Colour::Dim,
            "(" + Twine(item.tag == Tag::Declare ? "set " : "") +
                printable(item.value(item.tag == Tag::Declare ? "context-key" : "signal")) + ")") +
        "\n");
  if (item.tag != Tag::Declare)
    screen.print(present(graph, act, context));
}

void Narrator::showScripted(const Resolution &answer) {
  screen.print(
      "> " +
      printable(answer.value.empty() ? answer.outcome.kind.str() : textOfJson(answer.value)) +
      "\n");
}

void Narrator::stepStarted(NodeId step) {
  if (dryRun)
    screen.print("would run" + presentCommand(graph, step).substr(1));
  else
    screen.live[step] =
        "running " + printable(graph.fullId(step)) + ": " + captionOf(graph[step], 200);
}

void Narrator::showLines(NodeId step, bool isError, StringRef lines) {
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

void Narrator::stepOutput(NodeId step, bool isError, StringRef bytes) {
  constexpr size_t longestLine = 1 << 16;
  std::string &partial = partialLines[step][isError ? 1 : 0];
  partial += bytes;
  if (size_t end = partial.rfind('\n'); end != npos) {
    showLines(step, isError, StringRef(partial).take_front(end));
    partial.erase(0, end + 1);
  }
  if (partial.size() > longestLine)
    showLines(step, isError, std::exchange(partial, {}));
  // A progress bar never ends its line, so its latest state shows as the step's live line.
  StringRef latest = StringRef(partial).rtrim('\r');
  if (!latest.empty())
    screen.live[step] = "running " + printable(graph.fullId(step)) + ": " +
                        printable(excerpt(latest.substr(latest.rfind('\r') + 1), 200));
}

void Narrator::stepEnded(NodeId step) {
  screen.live.erase(step);
  if (auto lines = partialLines.extract(step))
    for (bool isError : {false, true})
      if (const std::string &partial = lines.mapped()[isError ? 1 : 0]; !partial.empty())
        showLines(step, isError, partial);
}

void Narrator::summarize(const Record &record) {
  Section ran{dryRun ? "dry-run" : "ran", Colour::Green};
  Section failed{"failed", Colour::Red};
  Section waiting{"waiting", Colour::Yellow};
  Section skipped{"skipped", Colour::Dim};
  for (const auto &entry : record.resolutions) {
    const Node &node = graph[entry.first];
    bool failedAsScripted = dryRun && node.steps &&
                            entry.second.outcome.condition.side != Side::Positive &&
                            !record.scheduler.hasFailedStep(entry.first);
    if (node.kind != Tag::Step && !failedAsScripted)
      continue;
    if (entry.second.outcome.condition.side == Side::Positive)
      ran.add([&] { return graph.fullId(entry.first); });
    else
      failed.add([&] { return graph.fullId(entry.first) + ": " + failureOf(entry.second); });
  }
  for (const auto &entry : record.waiting)
    waiting.add([&] { return graph.fullId(entry.first) + ": " + entry.second; });
  for (NodeId node : record.skipped())
    skipped.add([&] {
      std::vector<std::string> names;
      llvm::transform(record.missing(node), std::back_inserter(names), quote);
      return graph.fullId(node) + ": " + shorten(listOf(names, "and"), 200) +
             (record.waiting.empty() ? " did not fire" : " has not fired");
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
  screen.print(text +
               screen.paint(Colour::Bold,
                            Twine(dryRun ? "dry run " : "run ") +
                                (record.signal != 0 ? "interrupted" : nameOf(record.status()))) +
               ": " + countOf(ran.count, "step") + (dryRun ? " would run, " : " succeeded, ") +
               std::to_string(failed.count) + " failed, " + std::to_string(waiting.count) +
               " waiting, " + std::to_string(skipped.count) + " skipped\n");
}

} // namespace dialc
