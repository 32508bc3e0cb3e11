// Asks the user at the terminal one question at a time, while the rest of the run goes on.
#pragma once

#include "Basic/Failure.h"
#include "Run/EventLoop.h"
#include "Run/Screen.h"

#include <deque>
#include <termios.h>

namespace dialc {

struct Question {
  /// Printable lines, made when the question's turn comes.
  std::function<std::string()> text;
  std::string prompt;
  /// An error is shown, and the question is asked again.
  std::function<Error(StringRef)> onLine;
  std::function<void()> onEndOfInput;
  /// In seconds from when it is shown; 0 for none.
  double timeout = 0;
  std::function<void()> onTimeout;
  /// What was typed before it was shown is no answer to it.
  bool mustBeSeen = false;
  /// It is asked only when no other question is waiting.
  bool optional = false;
};

class Prompter {
public:
  /// Whether standard input and standard error are a terminal.
  static bool isPossible();

  Prompter(EventLoop &loop, Screen &screen);
  Prompter(const Prompter &) = delete;
  Prompter &operator=(const Prompter &) = delete;
  ~Prompter() { abandon(); }

  void ask(Question question);
  /// Shows the next question, if none is open. Returns whether it called one of its functions.
  bool advance(bool mayAskOptional);
  bool isOpen() const { return open.has_value(); }
  /// Drops every question, and gives the terminal its settings back.
  void abandon();

  void onRead(StringRef bytes);

private:
  void type(char key);
  void submit();
  void close();

  Screen &screen;
  Timer timer;
  Handle<uv_tty_t> terminal;
  std::optional<termios> savedSettings;
  std::deque<Question> required, optional;
  std::optional<Question> open;
  /// What was read and not yet used, and the line so far.
  std::string unread, line;
  bool inEscapeSequence = false;
  bool timedOut = false;
  bool ended = false;
};

} // namespace dialc
