// Tells the user what a run is doing, and at the end what it did.
#pragma once

#include "Session/Session.h"
#include "Terminal/Screen.h"

namespace dialc {

/// What each node that cannot go on needs.
using WaitReasons = std::map<NodeId, std::string>;

class RunReporter {
public:
  RunReporter(Screen &screen, const Session &session, bool dryRun)
      : screen(screen), session(session), graph(session.record().graph), dryRun(dryRun) {}

  void show(const ShowTask &task);
  void show(const AskTask &task);
  void showScripted(const Resolution &answer);
  void stepStarted(NodeId step);
  void stepOutput(NodeId step, bool isError, StringRef bytes);
  void stepEnded(NodeId step);
  /// `ending` is the word after "run": a status, or "interrupted".
  void summarize(const WaitReasons &reasons, StringRef ending);

private:
  struct Stream {
    /// What may turn out to be the start of a secret.
    std::string held;
    /// The unfinished last line, masked.
    std::string partial;
  };

  void showLines(NodeId step, bool isError, StringRef lines);

  Screen &screen;
  const Session &session;
  const Graph &graph;
  bool dryRun;
  /// Standard output and standard error of each running step.
  std::map<NodeId, std::array<Stream, 2>> streams;
};

} // namespace dialc
