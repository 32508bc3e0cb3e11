// Words: their text, quotes and slots, and assignments.
#include "Commands/Shell/Parse/Parser.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace dialc {
namespace {

/// Takes up to `most` digits from the text.
unsigned takeNumber(StringRef &text, unsigned base, size_t most) {
  unsigned value = 0;
  for (; most > 0 && !text.empty() && llvm::hexDigitValue(text.front()) < base; --most) {
    value = value * base + llvm::hexDigitValue(text.front());
    text = text.drop_front();
  }
  return value;
}

/// What the content of `$'…'` stands for.
std::string decodeAnsiC(StringRef text) {
  constexpr StringRef letters = "abeEfnrtv\\'\"?";
  constexpr StringRef meanings = "\a\b\x1B\x1B\f\n\r\t\v\\'\"?";
  std::string value;
  while (!text.empty()) {
    char c = text.front();
    text = text.drop_front();
    char letter = c == '\\' && !text.empty() ? text.front() : '\0';
    bool hasDigits = text.size() > 1 && llvm::isHexDigit(text[1]);
    if (size_t index = letters.find(letter); index != npos) {
      value += meanings[index];
      text = text.drop_front();
    } else if (letter >= '0' && letter <= '7') {
      value += static_cast<char>(takeNumber(text, 8, 3));
    } else if (hasDigits && letter == 'x' && text.consume_front("x")) {
      value += static_cast<char>(takeNumber(text, 16, 2));
    } else if (hasDigits && (letter == 'u' || letter == 'U')) {
      text = text.drop_front();
      char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
      char *end = bytes;
      if (llvm::ConvertCodePointToUTF8(takeNumber(text, 16, letter == 'u' ? 4 : 8), end))
        value.append(bytes, end);
    } else {
      value += c;
    }
  }
  return value;
}

constexpr ByteSet patternOperators("?*+@!");
/// The bytes that end a stretch of text outside quotes.
constexpr ByteSet specialInWord(" \t\n;&|()<>\\'\"$`{");
constexpr ByteSet plainInWord([](char byte) { return !specialInWord.has(byte); });

} // namespace

ShellNode *ShellParser::expectWord(Node *parent) {
  skipSpace();
  if (!atWord())
    failUnexpected();
  return parseWord(parent);
}

ShellNode *ShellParser::parseWord(Node *parent, Position position) {
  Node *word = open(Kind::Word, parent);
  if (position == Position::CommandStart || position == Position::Declaration)
    parseAssignmentStart(word, position);
  else if (position == Position::ArrayItem && peek() == '[')
    parseBrackets(open(Kind::Arithmetic, word), ']');
  // Most words are one stretch of text, which a blank or the end follows.
  if (size_t end = plainInWord.skip(text, at); end > at && (end == text.size() || text[end] == ' '))
    addText(word, end, Quotes::None);
  else
    while (!atEnd() && parseWordPart(word, position))
      ;
  close(word);
  if (word->is(Kind::Word))
    word->text = script.written(*word);
  return word;
}

void ShellParser::parseAssignmentStart(Node *word, Position position) {
  size_t begin = at;
  size_t end = at + shellNameSize(text.substr(at));
  if (end == begin)
    return;
  at = end;
  if (peek() == '[') {
    // Only at the start of a command may a subscript hold blanks.
    size_t limit = at;
    while (position == Position::Declaration && !endsWord(limit))
      ++limit;
    if (position == Position::CommandStart || text.slice(at, limit).contains("]="))
      parseBrackets(open(Kind::Arithmetic, word), ']');
  }
  if (peek() == ' ' || (!eat("=") && !eat("+="))) {
    // The name is text. After a subscript, that stands for the whole.
    if (word->first)
      word->first->range.begin = begin;
    else
      at = begin;
    return;
  }
  word->kind = Kind::Assignment;
  word->text = text.slice(begin, end);
  if (match("("))
    parseArray(word);
}

void ShellParser::parseArray(Node *assignment) {
  Node *array = open(Kind::Array, assignment);
  eat("(");
  Range opener(at - 1, at);
  for (skipLines(); atWord(); skipLines())
    parseWord(array, Position::ArrayItem);
  expect(")", opener);
  close(array);
}

bool ShellParser::parseWordPart(Node *word, Position position) {
  char c = peek();
  if (c == '(') {
    // An extended pattern, such as `!(a|b)`, or a group of a regular expression.
    const Node *before = word->last;
    bool follows = before && before->quoting == Quotes::None && !before->text.empty() &&
                   patternOperators.has(script.written(*before).back());
    if (!follows && position != Position::Regex)
      return false;
    parseBrackets(word, ')');
  } else if (c == '|' && position == Position::Regex) {
    addText(word, at + 1, Quotes::None);
  } else if (c != '\\' && !atWord()) {
    return false;
  } else if (c == '<' || c == '>') {
    parseSubstitution(word, Quotes::None, c == '<' ? "<(" : ">(");
  } else if (!parseQuotes(word, Quotes::Single)) {
    parsePart(word, Quotes::None, specialInWord);
  }
  return true;
}

void ShellParser::addText(Node *parent, size_t end, Quotes quoting) {
  Node *node = open(Kind::Text, parent);
  node->quoting = quoting;
  node->text = text.slice(at, end);
  at = end;
  close(node);
}

const Slot *ShellParser::slotAt(size_t offset) const {
  if (offset >= text.size() || text[offset] != '{')
    return nullptr;
  const Slot *slot = llvm::partition_point(
      script.slots, [&](const Slot &each) { return each.range.begin < offset; });
  return slot != script.slots.end() && slot->range.begin == offset && slot->range.end <= text.size()
             ? slot
             : nullptr;
}

bool ShellParser::parseSlot(Node *parent, Quotes quoting) {
  if (script.slots.empty())
    return false;
  bool isVerbatim = quoting == Quotes::Single || quoting == Quotes::QuotedHeredoc;
  bool hasPrefix = !isVerbatim && (peek() == '\\' || (peek() == '$' && quoting != Quotes::AnsiC));
  const Slot *slot = slotAt(hasPrefix ? at + 1 : at);
  if (!slot)
    return false;
  Node *node = open(Kind::Slot, parent);
  node->quoting = quoting;
  node->slot = slot - script.slots.begin();
  at = slot->range.end;
  close(node);
  return true;
}

void ShellParser::parsePart(Node *parent, Quotes quoting, const ByteSet &special) {
  if (parseSlot(parent, quoting))
    return;
  char c = quoting == Quotes::QuotedHeredoc ? '\0' : peek();
  if (c == '\\') {
    parseEscape(parent, quoting);
  } else if (c == '$') {
    parseDollar(parent, quoting);
  } else if (c == '`') {
    parseBackticks(parent, quoting);
  } else {
    size_t end = at + 1;
    while (end < text.size() && (!special.has(text[end]) || (text[end] == '{' && !slotAt(end))))
      ++end;
    addText(parent, end, quoting);
  }
}

void ShellParser::parseEscape(Node *parent, Quotes quoting) {
  char next = peek(1);
  bool escapes = quoting == Quotes::None ? at + 1 < text.size()
                                         : StringRef("\\$`").contains(next) ||
                                               (next == '"' && quoting == Quotes::Double);
  if (next == '\n') {
    at += 2;
  } else if (escapes) {
    ++at;
    addText(parent, at + 1, Quotes::Single);
  } else {
    addText(parent, at + 1, quoting);
  }
}

bool ShellParser::parseQuotes(Node *parent, Quotes single) {
  char c = peek();
  if (c == '\'')
    parseSingleQuotes(parent, single);
  else if (c == '$' && match("$'"))
    parseSingleQuotes(parent, Quotes::AnsiC);
  else if (c == '"' || (c == '$' && match("$\"")))
    parseDoubleQuotes(parent);
  else
    return false;
  return true;
}

void ShellParser::parseSingleQuotes(Node *parent, Quotes quoting) {
  size_t begin = at;
  at = text.find('\'', at) + 1;
  Range opener(begin, at);
  bool escapes = quoting == Quotes::AnsiC;
  while (!atEnd() && peek() != '\'') {
    if (parseSlot(parent, quoting))
      continue;
    size_t end = at;
    auto startsSlot = [&] { return slotAt(end + (escapes && text[end] == '\\' ? 1 : 0)); };
    do
      end += escapes && text[end] == '\\' ? 2 : 1;
    while (end < text.size() && text[end] != '\'' && !startsSlot());
    addText(parent, std::min(end, text.size()), quoting);
    if (escapes)
      parent->last->text = script.keep(decodeAnsiC(parent->last->text));
  }
  if (atEnd())
    failUnclosed(opener, "'");
  else
    ++at;
}

void ShellParser::parseDoubleQuotes(Node *parent) {
  static constexpr ByteSet special("\\\"$`{");
  size_t begin = at;
  at = text.find('"', at) + 1;
  Range opener(begin, at);
  while (!atEnd() && peek() != '"')
    parsePart(parent, Quotes::Double, special);
  if (atEnd())
    failUnclosed(opener, "\"");
  else
    ++at;
}

void ShellParser::parseUntil(Node *parent, char opener, StringRef closers, Quotes single) {
  static constexpr ByteSet special("()[]{}\\'\"$`");
  Level level(*this);
  for (size_t open = 0; !atEnd();) {
    char c = peek();
    if (c == closers.front() && open > 0)
      --open;
    else if (closers.contains(c))
      return;
    else if (c == opener)
      ++open;
    if (!parseQuotes(parent, single))
      parsePart(parent, Quotes::None, special);
  }
}

void ShellParser::parseBrackets(Node *parent, char closer) {
  Range opener(at, at + 1);
  char bracket = peek();
  addText(parent, at + 1, Quotes::None);
  parseUntil(parent, bracket, {&closer, 1});
  if (atEnd())
    failUnclosed(opener, {&closer, 1});
  else
    addText(parent, at + 1, Quotes::None);
  close(parent);
}

} // namespace dialc
