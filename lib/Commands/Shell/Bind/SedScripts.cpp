// GNU sed can run commands and write files, so a value must stay within its part of the script.
#include "Commands/Shell/Bind/Judgement.h"

namespace dialc {
namespace {

constexpr StringRef inSedScript = "is in the script of sed; edit the file in a python step";

/// Follows a script of sed, one character at a time.
class SedReader {
public:
  enum class State : uint8_t {
    Command,
    AddressDelimiter,
    Address,
    Delimiter,
    Pattern,
    Replacement,
    Flags,
    /// The rest of the line is text, or a file's name.
    Line,
    Label,
  };

  void read(char c) {
    if (std::exchange(isEscaped, false))
      return;
    switch (state) {
    case State::Command:
      return readCommand(c);
    case State::AddressDelimiter:
    case State::Delimiter:
      delimiter = c;
      state = state == State::Delimiter ? State::Pattern : State::Address;
      return;
    case State::Address:
    case State::Pattern:
    case State::Replacement:
      return readDelimited(c);
    case State::Flags:
      executes = executes || c == 'e';
      if (c == 'w')
        state = State::Line;
      [[fallthrough]];
    case State::Label:
      if (c == ';' || c == '\n' || c == '}')
        state = State::Command;
      return;
    case State::Line:
      isEscaped = c == '\\';
      if (c == '\n')
        state = State::Command;
    }
  }

  State state = State::Command;
  char delimiter = '/';
  bool isEscaped = false;
  /// The script hands text to a shell.
  bool executes = false;

private:
  void readCommand(char c) {
    executes = executes || c == 'e';
    delimiter = '/';
    if (c == '/')
      state = State::Address;
    else if (c == '\\')
      state = State::AddressDelimiter;
    else if (c == 's' || c == 'y')
      state = State::Delimiter;
    else if (StringRef("aicrRwWe#").contains(c))
      state = State::Line;
    else if (StringRef(":btT").contains(c))
      state = State::Label;
  }

  void readDelimited(char c) {
    if (inBrackets || (c == '[' && state != State::Replacement))
      inBrackets = c != ']';
    else if (c == '\\')
      isEscaped = true;
    else if (c == delimiter && state == State::Address)
      state = State::Command;
    else if (c == delimiter)
      state = state == State::Pattern ? State::Replacement : State::Flags;
  }

  bool inBrackets = false;
};

} // namespace

void judgeSedScript(Judgement &judgement, const Argument &code) {
  using State = SedReader::State;
  const ShellNode &word = *code.word;
  if (!judgement.flow.of(word))
    return;
  // The script may be joined to its flag, as in `--expression=p`.
  size_t flagSize = judgement.script.unquoted(word).size() - code.text.size();
  SedReader reader;
  bool isUnsafe = false;
  for (const ShellNode &part : word.children()) {
    if (part.is(ShellKind::Text)) {
      for (char c : part.text.substr(flagSize))
        reader.read(c);
      flagSize -= std::min(flagSize, part.text.size());
      continue;
    }
    State state = reader.state;
    // After `a\`, the backslash only starts the text.
    bool isEscaped = std::exchange(reader.isEscaped, false) && state != State::Line;
    isUnsafe = isUnsafe || state == State::Delimiter || state == State::AddressDelimiter ||
               (judgement.flow.of(part) && (isEscaped || (state == State::Command && !part.next)));
    if (state == State::Command || state == State::Flags || state == State::Label)
      judgement.demand(Need::Only, part, inSedScript,
                       state == State::Command ? "0123456789,$~+" : "0123456789gI");
    else if (state == State::Line)
      judgement.demand(Need::Lacks, part, inSedScript, "\\\n");
    else
      judgement.demand(Need::Lacks, part, inSedScript,
                       std::string(state == State::Replacement ? "&\\\n" : "\\\n") +
                           reader.delimiter);
  }
  if (isUnsafe || reader.executes)
    judgement.refuseParts(word, "code for 'sed'", chooseInstead);
}

} // namespace dialc
