// Tells the user what a run is doing, and at the end what it did.
#pragma once

#include "Run/Context.h"
#include "Run/Screen.h"

namespace dialc {

class Narrator {
public:
  Narrator(Screen &screen, const Graph &graph, const Context &context, bool dryRun)
      : screen(screen), graph(graph), context(context), dryRun(dryRun) {}

  void showAct(NodeId act);
  void showScripted(const Resolution &answer);
  void stepStarted(NodeId step);
  void stepOutput(NodeId step, bool isError, StringRef bytes);
  void stepEnded(NodeId step);
  void summarize(const Record &record);

private:
  void showLines(NodeId step, bool isError, StringRef lines);

  Screen &screen;
  const Graph &graph;
  const Context &context;
  bool dryRun;
  /// The unfinished last line of each stream of each running step.
  std::map<NodeId, std::array<std::string, 2>> partialLines;
};

} // namespace dialc
