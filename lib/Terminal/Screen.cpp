#include "Terminal/Screen.h"

#include "Basic/Text.h"
#include "Files/Output.h"

#include <sys/ioctl.h>
#include <unistd.h>

namespace dialc {
namespace {

std::string fitted(StringRef line, size_t columns) {
  size_t limit = columns;
  while (limit > 0 && displayWidth(shorten(line, limit)) >= columns)
    --limit;
  return shorten(line, limit);
}

} // namespace

Screen::Screen(EventLoop &loop, Console console, const Secrets &secrets)
    : secrets(secrets), outputQueue(loop), paint{wantsColour(console.descriptor)},
      paintError{wantsColour(STDERR_FILENO)}, out(console.out),
      outIsTerminal(isatty(console.descriptor) != 0), canRedraw(isCapableTerminal(STDERR_FILENO)),
      // What goes through a pipe, as to tee, may reach the terminal between two redraws.
      showsLiveLines(outIsTerminal && console.descriptor == STDOUT_FILENO) {}

void Screen::erase() {
  if (drawn.empty())
    return;
  drawn.clear();
  std::string up = rowsAbove > 0 ? "\033[" + std::to_string(rowsAbove) + "A" : "";
  outputQueue.add(llvm::errs(), canRedraw ? up + "\r\033[J" : "\n");
}

void Screen::print(StringRef text) {
  if (outIsTerminal) {
    erase();
    questionScrolled = true;
  }
  outputQueue.add(out, secrets.mask(text));
}

void Screen::printError(StringRef text) {
  erase();
  questionScrolled = true;
  outputQueue.add(llvm::errs(), secrets.mask(text));
}

void Screen::showQuestion(StringRef text, std::string newReminder) {
  printError(text);
  reminder = std::move(newReminder);
  questionScrolled = false;
}

void Screen::refresh() {
  std::string wanted;
  size_t rows = 0;
  if (canRedraw) {
    winsize size{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    size_t columns = size.ws_col > 0 ? size.ws_col : 80;
    // Lines that scroll off the top could not be erased.
    size_t room = !showsLiveLines ? 0 : (size.ws_row > 0 ? size.ws_row / 2 : 12);
    for (const auto &[step, line] : live)
      if (rows < room) {
        wanted += paintError(Colour::Dim, fitted(secrets.mask(line), columns)) + "\n";
        ++rows;
      }
    if (!prompt.empty() && questionScrolled) {
      wanted += fitted(reminder, columns) + "\n";
      ++rows;
    }
    rows += (std::max<size_t>(displayWidth(prompt), 1) - 1) / columns;
  }
  wanted += prompt;
  if (!startsWith(wanted, drawn))
    erase();
  outputQueue.add(llvm::errs(), StringRef(wanted).drop_front(drawn.size()));
  drawn = std::move(wanted);
  rowsAbove = rows;
}

} // namespace dialc
