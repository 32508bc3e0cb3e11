#include "Run/Prompter.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <unistd.h>

namespace dialc {
namespace {

constexpr char control(char letter) { return static_cast<char>(letter & 0x1F); }

} // namespace

bool Prompter::isPossible() { return isatty(STDIN_FILENO) && isatty(STDERR_FILENO); }

Prompter::Prompter(EventLoop &loop, Screen &screen) : screen(screen), timer(loop) {
  auto handle = std::make_unique<uv_tty_t>();
  handle->data = this;
  ended = uv_tty_init(loop.get(), handle.get(), STDIN_FILENO, 0) != 0;
  if (!ended)
    terminal.reset(handle.release());
}

void Prompter::ask(Question question) {
  (question.optional ? optional : required).push_back(std::move(question));
}

bool Prompter::advance(bool mayAskOptional) {
  std::deque<Question> &queue = required.empty() && mayAskOptional ? optional : required;
  if (open || queue.empty())
    return false;
  open = std::move(queue.front());
  queue.pop_front();

  if (termios settings{}; !ended && tcgetattr(STDIN_FILENO, &settings) == 0) {
    savedSettings = settings;
    // dialc echoes the line itself, so that it can draw it again below a step's output.
    settings.c_lflag &= ~(ICANON | ECHO);
    settings.c_cc[VMIN] = 1;
    settings.c_cc[VTIME] = 0;
    // A late answer to a question that timed out must not answer this one.
    bool discards = std::exchange(timedOut, false) || open->mustBeSeen;
    tcsetattr(STDIN_FILENO, discards ? TCSAFLUSH : TCSANOW, &settings);
    if (discards)
      unread.clear();
    startReading<Prompter>(terminal.get());
  }
  screen.printError(open->text());
  screen.prompt = open->prompt;
  if (open->timeout > 0)
    timer.start(open->timeout, [this] {
      timedOut = true;
      screen.printError(screen.prompt + "(no answer in time)\n");
      std::function<void()> then = open->onTimeout;
      close();
      then();
    });
  if (ended || !unread.empty())
    onRead(std::exchange(unread, {}));
  return !open;
}

void Prompter::onRead(StringRef bytes) {
  ended |= bytes.empty();
  for (; open && !ended && !bytes.empty(); bytes = bytes.drop_front())
    type(bytes.front());
  unread += bytes;
  if (open && ended) {
    screen.printError(screen.prompt + "(no answer)\n");
    std::function<void()> then = open->onEndOfInput;
    close();
    then();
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

void Prompter::close() {
  open.reset();
  line.clear();
  screen.prompt.clear();
  timer.stop();
  if (!savedSettings)
    return;
  uv_read_stop(reinterpret_cast<uv_stream_t *>(terminal.get()));
  tcsetattr(STDIN_FILENO, TCSANOW, &*savedSettings);
  savedSettings.reset();
}

void Prompter::abandon() {
  required.clear();
  optional.clear();
  close();
}

} // namespace dialc
