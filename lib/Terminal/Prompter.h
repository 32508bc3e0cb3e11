// Asks the user at the terminal one question at a time, while the rest of the run goes on.
#pragma once

#include "Basic/Failure.h"
#include "Executors/EventLoop.h"
#include "Terminal/Screen.h"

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
  NodeId node;
  /// Printable lines.
  std::string text;
  std::string prompt;
  /// An error is shown, and the question is asked again.
  std::function<Error(StringRef)> onLine;
  std::function<void()> onEndOfInput;
  TypeAhead typeAhead = TypeAhead::Accept;
  /// An optional question is asked only when no other question is waiting.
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
  /// Takes back the node's question, and says why. False if there is none.
  bool withdraw(NodeId node, StringRef why);
  bool hasNext(bool mayAskOptional) const;
  void showNext();
  void noteStep() { pastStart = true; }
  bool isOpen() const { return open != nullptr; }
  /// Drops every question, and gives the terminal its settings back.
  void abandon();
  /// After Ctrl-Z and `fg`, when the shell has had the terminal.
  void reacquireTerminal();

  void onRead(StringRef bytes);

private:
  void enterRawMode(int when);
  void type(char key);
  void submit();
  /// The question is returned, so that one of its functions can still be called.
  std::unique_ptr<Question> close();

  Screen &screen;
  Handle<uv_tty_t> terminal;
  std::optional<termios> savedSettings;
  std::deque<std::unique_ptr<Question>> required, optional;
  std::unique_ptr<Question> open;
  /// What was read and not yet used, and the line so far.
  std::string unread, line;
  bool inEscapeSequence = false;
  /// A question was asked, or a step has run.
  bool pastStart = false;
  bool timedOut = false;
  bool ended = false;
};

} // namespace dialc
