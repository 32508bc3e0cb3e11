// Output that scrolls, above lines that are redrawn: the running steps, and the prompt.
#pragma once

#include "Basic/Colour.h"
#include "Run/Record.h"

namespace dialc {

class Screen {
public:
  /// The live lines, the prompt and the steps' own errors go to standard error.
  Screen(raw_ostream &out, int outDescriptor);

  /// `text` is printable, and its last line is ended.
  void print(StringRef text);
  void printError(StringRef text);
  /// Draws the live lines, and flushes. Call it before sleeping.
  void refresh();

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
  /// What is drawn below the scrolling output, and how many rows the cursor is below its top.
  std::string drawn;
  size_t rowsAbove = 0;
};

} // namespace dialc
