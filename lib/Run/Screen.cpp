#include "Run/Screen.h"

#include "Basic/Text.h"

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

Screen::Screen(raw_ostream &out, int outDescriptor)
    : paint{wantsColour(outDescriptor)}, paintError{wantsColour(STDERR_FILENO)}, out(out),
      outIsTerminal(isatty(outDescriptor) != 0), canRedraw(isCapableTerminal(STDERR_FILENO)) {}

void Screen::erase() {
  if (drawn.empty())
    return;
  drawn.clear();
  if (!canRedraw)
    llvm::errs() << '\n';
  else
    llvm::errs() << (rowsAbove > 0 ? "\033[" + std::to_string(rowsAbove) + "A" : "") + "\r\033[J";
}

void Screen::print(StringRef text) {
  if (outIsTerminal)
    erase();
  out << text;
}

void Screen::printError(StringRef text) {
  erase();
  out.flush();
  llvm::errs() << text;
}

void Screen::refresh() {
  out.flush();
  std::string wanted;
  size_t rows = 0;
  if (canRedraw) {
    winsize size{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    size_t columns = size.ws_col > 0 ? size.ws_col : 80;
    // Lines that scroll off the top could not be erased.
    size_t room = size.ws_row > 0 ? size.ws_row / 2 : 12;
    for (const auto &[step, line] : live)
      if (rows < room) {
        wanted += paintError(Colour::Dim, fitted(line, columns)) + "\n";
        ++rows;
      }
    rows += (std::max<size_t>(displayWidth(prompt), 1) - 1) / columns;
  }
  wanted += prompt;
  if (!StringRef(wanted).startswith(drawn))
    erase();
  llvm::errs() << StringRef(wanted).drop_front(drawn.size());
  drawn = std::move(wanted);
  rowsAbove = rows;
}

} // namespace dialc
