// Output that scrolls, above lines that are redrawn: the running steps, and the prompt.
#pragma once

#include "Basic/Colour.h"
#include "IR/Graph.h"
#include "Session/Secrets.h"
#include "Terminal/OutputQueue.h"

#include <map>

namespace dialc {

/// Where acts, the steps' standard output and the summary go.
struct Console {
  raw_ostream &out;
  /// -1 for a file.
  int descriptor = -1;
};

class Screen {
public:
  /// The live lines, the prompt and the steps' own errors go to standard error.
  Screen(EventLoop &loop, Console console, const Secrets &secrets);

  /// `text` is printable, and its last line is ended.
  void print(StringRef text);
  void printError(StringRef text);
  /// `reminder` is one line, shown once other output has come between the question and its prompt.
  void showQuestion(StringRef text, std::string reminder);
  /// Draws the live lines.
  void refresh();
  /// For when something else has written to the terminal.
  void invalidate() { drawn.clear(); }

  /// The secrets to mask in all that is printed.
  const Secrets &secrets;
  OutputQueue outputQueue;
  Painter paint, paintError;
  /// One printable line for each running step.
  std::map<NodeId, std::string> live;
  /// Printable, with what has been typed; empty if there is no question.
  std::string prompt;

private:
  void erase();

  raw_ostream &out;
  bool outIsTerminal;
  bool canRedraw;
  bool showsLiveLines;
  /// What is drawn below the scrolling output, and how many rows the cursor is below its top.
  std::string drawn;
  size_t rowsAbove = 0;
  std::string reminder;
  bool questionScrolled = false;
};

} // namespace dialc
