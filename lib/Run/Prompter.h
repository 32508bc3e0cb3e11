// Asks the user at the terminal one question at a time, while the rest of the run goes on.
#pragma once

#include "Basic/Failure.h"
#include "Run/EventLoop.h"
#include "Run/Screen.h"

#include <deque>
#include <termios.h>

namespace dialc {

/// How careful to be with keys that were typed before a question was shown.
enum class TypeAhead : uint8_t {
  Accept,
  /// Only what was there when the run began, or was pasted along with an earlier answer.
  Deliberate,
  Discard,
};

struct Question {
  /// Printable lines, made when the question's turn comes.
  std::function<std::string()> text;
  std::string prompt;
  /// An error is shown, and the question is asked again.
  std::function<Error(StringRef)> onLine;
  std::function<void()> onEndOfInput;
  /// In seconds, which also pass while it waits for its turn; 0 for none.
  double timeout = 0;
  std::function<void()> onTimeout;
  TypeAhead typeAhead = TypeAhead::Accept;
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
  bool hasNext(bool mayAskOptional) const;
  void showNext();
  void noteStep() { pastStart = true; }
  bool isOpen() const { return open != nullptr; }
  /// Drops every question, and gives the terminal its settings back.
  void abandon();
  /// After Ctrl-Z and `fg`, when the shell has had the terminal.
  void takeTerminalAgain();

  void onRead(StringRef bytes);

private:
  struct Pending {
    Question question;
    std::unique_ptr<Timer> timer;
  };

  void takeKeys(int when);
  void type(char key);
  void submit();
  void expire(Pending &pending);
  /// The question is returned, so that one of its functions can still be called.
  std::unique_ptr<Pending> close();

  EventLoop &loop;
  Screen &screen;
  Handle<uv_tty_t> terminal;
  std::optional<termios> savedSettings;
  std::deque<std::unique_ptr<Pending>> required, optional;
  std::unique_ptr<Pending> open;
  /// What was read and not yet used, and the line so far.
  std::string unread, line;
  bool inEscapeSequence = false;
  /// A question was asked, or a step has run.
  bool pastStart = false;
  bool timedOut = false;
  bool ended = false;
};

} // namespace dialc
