// The recursive-descent parser behind ShellScript. Its members are defined by job, in
// the source files of this folder.
#pragma once

#include "Basic/Text.h"
#include "Commands/Shell/Parse/Tree.h"

namespace dialc {

class ShellParser {
public:
  explicit ShellParser(ShellScript &script)
      : script(script), text(script.text), rereadBudget(8 * text.size() + 4096) {}

  const ShellNode *parseScript();

private:
  using Node = ShellNode;
  using Kind = ShellKind;

  /// Where a word stands, which decides what it may hold.
  enum class Position : uint8_t { Argument, CommandStart, Declaration, ArrayItem, Regex };

  /// Counts one level of nesting while it lives.
  struct Level {
    explicit Level(ShellParser &parser);
    ~Level() { --parser.depth; }
    ShellParser &parser;
  };

  // Parser.cpp: tokens, faults, lists and simple commands.
  char peek(size_t ahead = 0) const { return at + ahead < text.size() ? text[at + ahead] : '\0'; }
  bool atEnd() const { return at >= text.size(); }
  bool failed() const { return script.fault.has_value(); }
  size_t skipContinuations(size_t from) const;
  /// The offset after the token if it stands here, or 0.
  size_t match(StringRef token) const;
  bool eat(StringRef token);
  bool endsWord(size_t offset) const;
  bool atWord() const { return !endsWord(at); }
  /// The reserved word that stands here, or nothing.
  StringRef keyword() const;
  /// Whether all of the word that stands here is this.
  bool isWord(StringRef word) const;
  bool eatWord(StringRef word);
  /// Skips blanks and a comment.
  void skipSpace();
  /// Skips blanks, comments and line ends, and reads the heredocs that follow a line end.
  void skipLines();

  Node *open(Kind kind, Node *parent);
  void close(Node *node) const { node->range.end = at; }
  /// Keeps the first fault, and moves to the end so that every loop stops.
  void fail(Range range, const Twine &message, const Twine &help);
  void failUnexpected();
  void failUnclosed(Range opener, StringRef closer);
  void expect(StringRef closer, Range opener);
  /// Runs `parse`. If that fails or gives false, takes back all that it did.
  bool attempt(Node *parent, function_ref<bool()> parse);
  /// Parses a stretch that bash only reads when it runs, so that a fault in it is none of the
  /// script.
  void parseDeferred(Node *parent, Range range, function_ref<void()> parse);

  bool atListEnd() const;
  Node *parseList(Node *parent);
  void parseBody(Node *parent);
  Node *parsePipeline(Node *list);
  bool parsePipelinePrefixes(Node *pipeline);
  void parseCommand(Node *parent);
  void parseSimple(Node *parent);

  // Compounds.cpp
  /// False if no compound command starts here.
  bool parseCompound(Node *parent, StringRef word);
  void parseParentheses(Node *node);
  void parseIf(Node *node, Range opener);
  void parseFor(Node *node, Range opener);
  void parseLoopBody(Node *node, Range opener);
  void parseCase(Node *node, Range opener);
  void parseFunctionBody(Node *node);
  void parseCoprocess(Node *node);
  void parseTestExpression(Node *node);
  void parseTestTerm(Node *node);
  Node *parseTestWord(Node *node, Position position);

  // Redirects.cpp
  bool mayStartRedirect() const {
    static constexpr ByteSet initials("<>&{0123456789");
    return initials.has(peek());
  }
  /// False if no redirection starts here.
  bool parseRedirect(Node *command);
  void parseHeredocs();
  void parseHeredoc(Node *redirect);
  std::optional<Range> findHeredocEnd(StringRef delimiter, bool quoted, bool stripsTabs) const;
  void parseHeredocBody(Node *body, Quotes quoting, bool stripsTabs);

  // Words.cpp
  Node *parseWord(Node *parent, Position position = Position::Argument);
  Node *expectWord(Node *parent);
  void parseAssignmentStart(Node *word, Position position);
  void parseArray(Node *assignment);
  bool parseWordPart(Node *word, Position position);
  void addText(Node *parent, size_t end, Quotes quoting);
  const Slot *slotAt(size_t offset) const;
  /// Reads one part: a slot, an escape, an expansion, or else text up to the next of `special`.
  void parsePart(Node *parent, Quotes quoting, const ByteSet &special);
  bool parseSlot(Node *parent, Quotes quoting);
  void parseEscape(Node *parent, Quotes quoting);
  bool parseQuotes(Node *parent, Quotes single);
  void parseSingleQuotes(Node *parent, Quotes quoting);
  void parseDoubleQuotes(Node *parent);
  /// Parts up to one of `closers` that is not inside a pair of `opener` and the first closer.
  void parseUntil(Node *parent, char opener, StringRef closers, Quotes single = Quotes::Single);
  /// From the bracket that stands here to its partner, both included.
  void parseBrackets(Node *parent, char closer);

  // Expansions.cpp
  void parseDollar(Node *parent, Quotes quoting);
  void parseBraces(Node *node);
  void parseParameterName(Node *node);
  void parseSubstitution(Node *parent, Quotes quoting, StringRef opener);
  void parseBackticks(Node *parent, Quotes quoting);
  void parseDollarParentheses(Node *parent, Quotes quoting);
  /// `((…))`; false if the parentheses do not close together.
  bool parseArithmetic(Node *parent);
  void parseWholeList(Node *parent);

  ShellScript &script;
  /// The script, up to the end of the stretch that is being read.
  StringRef text;
  size_t at = 0;
  size_t depth = 0;
  /// How many more bytes may be read a second time. It keeps the work linear.
  size_t rereadBudget;
  /// Where the parser was when it failed.
  size_t failedAt = 0;
  bool pastLimit = false;
  bool inSubstitution = false;
  /// The redirects whose bodies follow the next line end.
  SmallVector<Node *, 2> pendingHeredocs;
};

// These run for nearly every byte of a script, so they stand here to be inlined.

inline size_t ShellParser::skipContinuations(size_t from) const {
  while (from + 1 < text.size() && text[from] == '\\' && text[from + 1] == '\n')
    from += 2;
  return from;
}

inline size_t ShellParser::match(StringRef token) const {
  size_t offset = at;
  for (char wanted : token) {
    offset = skipContinuations(offset);
    if (offset >= text.size() || text[offset] != wanted)
      return 0;
    ++offset;
  }
  return offset;
}

inline bool ShellParser::eat(StringRef token) {
  size_t end = match(token);
  at = std::max(at, end);
  return end != 0;
}

inline bool ShellParser::endsWord(size_t offset) const {
  static constexpr ByteSet metacharacters(" \t\n;&|()<>");
  offset = skipContinuations(offset);
  if (offset >= text.size())
    return true;
  if (text[offset] != '<' && text[offset] != '>')
    return metacharacters.has(text[offset]);
  offset = skipContinuations(offset + 1);
  return offset >= text.size() || text[offset] != '(';
}

inline void ShellParser::skipSpace() {
  for (at = skipContinuations(at); peek() == ' ' || peek() == '\t';)
    at = skipContinuations(at + 1);
  if (peek() == '#')
    at = std::min(text.find('\n', at), text.size());
}

inline ShellNode *ShellParser::open(Kind kind, Node *parent) {
  Node *node = new (script.arena.allocate(sizeof(Node), alignof(Node)))
      Node{.kind = kind, .range = {at, at}, .parent = parent};
  if (parent) {
    (parent->last ? parent->last->next : parent->first) = node;
    parent->last = node;
  }
  return node;
}

} // namespace dialc
