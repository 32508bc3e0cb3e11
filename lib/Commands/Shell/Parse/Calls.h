// The programs that a simple command runs, seen through wrappers such as `sudo` and `xargs`.
#pragma once

#include "Commands/Forms.h"

namespace dialc {

/// One program with its arguments.
struct ShellCall {
  Argument name;
  /// The last component of its name.
  StringRef program;
  Arguments arguments;
  ArrayRef<Form> forms;
  /// It runs on another host, or in a container.
  bool isRemote = false;
  /// It is a script that an interpreter runs, or what follows an image's name.
  bool isOperand = false;
  /// `xargs` or `find` adds paths to its arguments.
  bool getsPaths = false;
  bool hasTimeLimit = false;

  /// The first form of the kind that it matches, or null.
  const Form *find(FormKind kind) const {
    for (const Form &form : forms)
      if (form.kind == kind && matchesForm(form, arguments))
        return &form;
    return nullptr;
  }
};

/// What a call runs as code.
struct CalledCode {
  CodeLanguage language;
  SmallVector<Argument, 2> words;
  /// The files that a flag such as `-f` names as code.
  SmallVector<Argument, 1> files;
  /// The words are one piece of code, and not one each.
  bool isJoined = false;
  bool readsInput = false;
};

std::optional<CalledCode> codeOf(const ShellCall &call);

/// The calls of a Simple node, outermost first. There are none for any other node, or for a command
/// that only assigns or redirects.
class ShellCalls {
public:
  ShellCalls(const ShellScript &script, const ShellNode &command);
  /// Reads the command as if it had these words.
  ShellCalls(const ShellScript &script, const ShellNode &command, Arguments otherWords);
  ShellCalls(const ShellCalls &) = delete;
  ShellCalls &operator=(const ShellCalls &) = delete;

  const ShellCall *begin() const { return calls.begin(); }
  const ShellCall *end() const { return calls.end(); }
  bool empty() const { return calls.empty(); }
  /// The outermost program; empty if there is none.
  StringRef program() const { return empty() ? "" : calls.front().program; }
  /// The outermost program's.
  Arguments arguments() const { return empty() ? Arguments() : calls.front().arguments; }
  bool has(FormKind kind) const;

  const ShellScript &script;
  const ShellNode &command;

private:
  /// `outer` is the call that runs it.
  void add(ShellCall outer, Arguments words);
  void addInner(ShellCall call, const Form &form);
  void addRemoteLine(const ShellCall &login, Arguments words);

  SmallVector<Argument, 12> words;
  /// The words of the one line that `ssh` is given.
  SmallVector<Argument, 0> remoteWords;
  SmallVector<ShellCall, 2> calls;
};

/// Calls `visit` with the stages before the command in its pipeline, unless there are over 16.
void forEachEarlierStage(const ShellNode &command, function_ref<void(const ShellNode &)> visit);

/// Calls `visit` with each Word and Heredoc whose text the command itself may print: the arguments
/// of `echo` and `printf`, and the heredocs of `cat`.
void forEachPrintedWord(const ShellCalls &calls, function_ref<void(const ShellNode &)> visit);

/// Calls `visit` with each Word and Heredoc whose text may reach the command's standard input.
void forEachInputWord(const ShellCalls &calls, function_ref<void(const ShellNode &)> visit);

/// `export`, `local` and their like.
bool declaresVariables(StringRef program);

} // namespace dialc
