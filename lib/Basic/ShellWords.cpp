#include "Basic/ShellWords.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <optional>

namespace dialc {
namespace {

class Splitter {
public:
  Splitter(StringRef text, std::vector<ShellCommand> &commands, size_t at, size_t depth)
      : text(text), commands(commands), at(at), depth(depth) {}

  /// Reads up to `closer`, and returns the offset after it.
  size_t run(char closer) {
    size_t parentheses = 0;
    while (at < text.size() && !(text[at] == closer && parentheses == 0)) {
      parentheses += text[at] == '(' ? 1 : 0;
      parentheses -= text[at] == ')' && parentheses > 0 ? 1 : 0;
      step();
    }
    endCommand({});
    return std::min(at + 1, text.size());
  }

private:
  /// What the word that is being read is for.
  enum class Use : uint8_t { Argument, File, HereString, Delimiter };
  static constexpr size_t maxDepth = 16;

  StringRef rest() const { return text.substr(at); }

  void step() {
    char c = text[at];
    if (rest().startswith("\\\n")) {
      at += 2;
    } else if (c == '\n') {
      endCommand({});
      ++at;
      readHereDocuments();
    } else if (isBlank(c)) {
      endWord();
      ++at;
    } else if (c == '#' && !word) {
      at = std::min(text.find('\n', at), text.size());
    } else if (c == '<' || c == '>' || rest().startswith("&>")) {
      readRedirection();
    } else if (StringRef(";&|()").contains(c)) {
      StringRef separator =
          rest().take_front(rest().startswith("&&") || rest().startswith("||") ? 2 : 1);
      endCommand(separator);
      at += separator.size();
    } else {
      readWordPart();
    }
  }

  void readRedirection() {
    if (word && llvm::all_of(*word, llvm::isDigit))
      word.reset();
    endWord();
    command.needsShell = true;
    StringRef symbol = rest().take_while([](char c) { return c == '<' || c == '>' || c == '&'; });
    use = symbol == "<<" ? Use::Delimiter : (symbol == "<<<" ? Use::HereString : Use::File);
    at += symbol.size() + (rest().startswith("<<-") ? 1 : 0);
  }

  void readWordPart() {
    if (!word && command.words.empty())
      command.begin = at;
    if (!word)
      word.emplace();
    if (text[at] == '\'') {
      size_t end = std::min(text.find('\'', at + 1), text.size());
      *word += text.slice(at + 1, end);
      closeQuote(end);
    } else if (text[at] == '"') {
      for (++at; at < text.size() && text[at] != '"';)
        readCharacter(true);
      closeQuote(at);
    } else {
      readCharacter(false);
    }
    command.end = at;
  }

  void closeQuote(size_t end) {
    command.needsShell |= end >= text.size();
    at = std::min(end + 1, text.size());
  }

  void readCharacter(bool quoted) {
    char next = at + 1 < text.size() ? text[at + 1] : '\0';
    if (text[at] == '\\' && next != '\0' && (!quoted || StringRef("\"\\$`\n").contains(next))) {
      word->append(next == '\n' ? 0 : 1, next);
      at += 2;
      return;
    }
    bool substitutes = text[at] == '`' || rest().startswith("$(");
    command.needsShell |=
        substitutes || (text[at] == '$' && (llvm::isAlnum(next) || next == '_' || next == '{' ||
                                            (next == '\'' && !quoted)));
    size_t end = at + 1;
    if (substitutes && depth < maxDepth)
      end = text[at] == '`' ? Splitter(text, commands, at + 1, depth + 1).run('`')
                            : Splitter(text, commands, at + 2, depth + 1).run(')');
    *word += text.slice(std::exchange(at, end), end);
  }

  void endWord() {
    if (!word)
      return;
    if (use == Use::Argument)
      command.words.push_back(std::move(*word));
    else if (use == Use::HereString)
      command.input += *word;
    else if (use == Use::Delimiter)
      hereDocuments.emplace_back(std::move(*word), npos);
    word.reset();
    use = Use::Argument;
  }

  void endCommand(StringRef separator) {
    endWord();
    use = Use::Argument;
    for (auto owner = hereDocuments.rbegin();
         owner != hereDocuments.rend() && owner->second == npos; ++owner)
      owner->second = commands.size();
    if (command.words.empty() && !command.needsShell && separator.empty())
      return;
    command.separator = separator;
    command.substituted = depth > 0;
    commands.push_back(std::exchange(command, {}));
  }

  void readHereDocuments() {
    for (const auto &[delimiter, owner] : std::exchange(hereDocuments, {})) {
      while (at < text.size()) {
        StringRef line = rest().split('\n').first;
        at = std::min(at + line.size() + 1, text.size());
        if (line.ltrim('\t') == delimiter)
          break;
        commands[owner].input.append(line).push_back('\n');
      }
    }
  }

  StringRef text;
  std::vector<ShellCommand> &commands;
  size_t at;
  size_t depth;
  ShellCommand command;
  std::optional<std::string> word;
  Use use = Use::Argument;
  /// Each delimiter of this line, and the index of its command.
  std::vector<std::pair<std::string, size_t>> hereDocuments;
};

} // namespace

std::vector<ShellCommand> splitShell(StringRef text) {
  std::vector<ShellCommand> commands;
  Splitter(text, commands, 0, 0).run('\0');
  return commands;
}

std::string shellQuote(StringRef text) {
  auto isPlain = [](char c) { return llvm::isAlnum(c) || StringRef("_/.,:@%+-").contains(c); };
  if (!text.empty() && llvm::all_of(text, isPlain))
    return text.str();
  return "'" + replaceAll(text, "'", "'\\''") + "'";
}

} // namespace dialc
