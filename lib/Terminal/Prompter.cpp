#include "Terminal/Prompter.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <unistd.h>

namespace dialc {
namespace {

constexpr char control(char letter) { return static_cast<char>(letter & 0x1F); }

} // namespace

bool Prompter::isPossible() { return isatty(STDIN_FILENO) && isatty(STDERR_FILENO); }

Prompter::Prompter(EventLoop &loop, Screen &screen) : screen(screen) {
  auto handle = std::make_unique<uv_tty_t>();
  handle->data = this;
  ended = uv_tty_init(loop.get(), handle.get(), STDIN_FILENO, 0) != 0;
  if (!ended)
    terminal.reset(handle.release());
}

void Prompter::ask(Question question) {
  auto &queue = question.optional ? optional : required;
  queue.push_back(std::make_unique<Question>(std::move(question)));
}

bool Prompter::hasNext(bool mayAskOptional) const {
  return !open && (!required.empty() || (mayAskOptional && !optional.empty()));
}

void Prompter::showNext() {
  auto &queue = required.empty() ? optional : required;
  open = std::move(queue.front());
  queue.pop_front();
  const Question &question = *open;

  // A late answer to a question that timed out must not answer this one.
  bool discards = std::exchange(timedOut, false) || question.typeAhead == TypeAhead::Discard;
  bool flushes = discards || (question.typeAhead == TypeAhead::Deliberate && pastStart);
  pastStart = true;
  if (discards)
    unread.clear();
  if (termios settings{}; !ended && tcgetattr(STDIN_FILENO, &settings) == 0) {
    savedSettings = settings;
    enterRawMode(flushes ? TCSAFLUSH : TCSANOW);
    startReading<Prompter>(terminal.get());
  }
  screen.showQuestion(question.text,
                      "(still open) " + StringRef(question.text).split('\n').first.str());
  screen.prompt = question.prompt;
  if (ended || !unread.empty())
    onRead(std::exchange(unread, {}));
}

/// dialc echoes the line itself, so that it can draw it again below a step's output.
void Prompter::enterRawMode(int when) {
  termios settings = *savedSettings;
  settings.c_lflag &= ~(ICANON | ECHO);
  settings.c_cc[VMIN] = 1;
  settings.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, when, &settings);
}

void Prompter::reacquireTerminal() {
  screen.invalidate();
  if (savedSettings)
    enterRawMode(TCSAFLUSH);
}

bool Prompter::withdraw(NodeId node, StringRef why) {
  if (open && open->node == node) {
    timedOut = true;
    screen.printError(screen.prompt + "(" + why.str() + ")\n");
    close();
    return true;
  }
  auto place = llvm::find_if(required, [&](const auto &each) { return each->node == node; });
  if (place == required.end())
    return false;
  screen.printError((*place)->text + "(" + why.str() + ")\n");
  required.erase(place);
  return true;
}

void Prompter::onRead(StringRef bytes) {
  ended |= bytes.empty();
  for (; open && !ended && !bytes.empty(); bytes = bytes.drop_front())
    type(bytes.front());
  // The keys of an escape sequence arrive together, so this was the Escape key itself.
  inEscapeSequence = false;
  unread += bytes;
  if (open && ended) {
    screen.printError(screen.prompt + "(no answer)\n");
    close()->onEndOfInput();
  } else if (open) {
    screen.prompt = open->prompt + printableLine(line);
  }
}

void Prompter::type(char key) {
  if (key == '\n' || key == '\r') {
    inEscapeSequence = false;
    submit();
  } else if (key == '\033' || inEscapeSequence) {
    // Arrow and function keys.
    inEscapeSequence = key == 'O' || !(llvm::isAlpha(key) || key == '~');
  } else if (key == '\x7F' || key == control('H')) {
    while (!line.empty() && isContinuationByte(line.back()))
      line.pop_back();
    line.resize(std::max<size_t>(line.size(), 1) - 1);
  } else if (key == control('U')) {
    line.clear();
  } else if (key == control('W')) {
    line.resize(StringRef(line).rtrim().rfind(' ') + 1);
  } else if (key == control('D') || key == '\0') {
    // A Ctrl-D that was typed ahead arrives as NUL.
    ended = line.empty();
  } else {
    line += key;
  }
}

void Prompter::submit() {
  screen.printError(open->prompt + printableLine(line) + "\n");
  if (Error error = open->onLine(std::exchange(line, {})))
    screen.printError(
        screen.paintError(Colour::Yellow, printable(llvm::toString(std::move(error)))) + "\n");
  else
    close();
}

std::unique_ptr<Question> Prompter::close() {
  line.clear();
  screen.prompt.clear();
  if (savedSettings) {
    uv_read_stop(reinterpret_cast<uv_stream_t *>(terminal.get()));
    tcsetattr(STDIN_FILENO, TCSANOW, &*savedSettings);
    savedSettings.reset();
  }
  return std::move(open);
}

void Prompter::abandon() {
  required.clear();
  optional.clear();
  close();
}

} // namespace dialc
