// Compound commands: those that a keyword or a parenthesis starts.
#include "Commands/Shell/Parse/Parser.h"

#include "llvm/ADT/StringSwitch.h"

namespace dialc {
namespace {

std::optional<ShellKind> compoundKind(StringRef keyword) {
  return llvm::StringSwitch<std::optional<ShellKind>>(keyword)
      .Case("{", ShellKind::Group)
      .Case("if", ShellKind::If)
      .Cases("while", "until", ShellKind::While)
      .Cases("for", "select", ShellKind::For)
      .Case("case", ShellKind::Case)
      .Case("[[", ShellKind::Test)
      .Default(std::nullopt);
}

bool isUnaryTest(StringRef word) {
  return word.size() == 2 && word[0] == '-' &&
         StringRef("abcdefghknoprstuvwxzGLNORS").contains(word[1]);
}

bool isBinaryTest(StringRef word) {
  static constexpr StringRef operators[] = {"=",   "==",  "!=",  "=~",  "-eq", "-ne", "-lt",
                                            "-le", "-gt", "-ge", "-nt", "-ot", "-ef"};
  return llvm::is_contained(operators, word);
}

} // namespace

bool ShellParser::parseCompound(Node *parent, StringRef word) {
  std::optional<Kind> kind = peek() == '(' ? Kind::Subshell : compoundKind(word);
  if (!kind)
    return false;
  Node *node = open(*kind, parent);
  eat(word);
  Range opener(node->range.begin, at);
  switch (*kind) {
  case Kind::Subshell:
    parseParentheses(node);
    break;
  case Kind::Group:
    parseBody(node);
    expect("}", opener);
    break;
  case Kind::If:
    parseIf(node, opener);
    break;
  case Kind::While:
    parseBody(node);
    parseLoopBody(node, opener);
    break;
  case Kind::For:
    parseFor(node, opener);
    break;
  case Kind::Case:
    parseCase(node, opener);
    break;
  default:
    parseTestExpression(node);
    expect("]]", opener);
  }
  close(node);
  for (skipSpace(); parseRedirect(node); skipSpace())
    close(node);
  // After a redirection, not even `fi` or `}` is a keyword.
  if (node->last && node->last->is(Kind::Redirect) && atWord())
    failUnexpected();
  return true;
}

void ShellParser::parseParentheses(Node *node) {
  if (match("((") && attempt(node, [&] { return parseArithmetic(node); })) {
    node->kind = Kind::Calculation;
    return;
  }
  Range opener(node->range.begin, node->range.begin + 1);
  eat("(");
  parseBody(node);
  expect(")", opener);
}

void ShellParser::parseIf(Node *node, Range opener) {
  do {
    parseBody(node);
    expect("then", opener);
    parseBody(node);
  } while (eatWord("elif"));
  if (eatWord("else"))
    parseBody(node);
  expect("fi", opener);
}

void ShellParser::parseFor(Node *node, Range opener) {
  skipSpace();
  if (match("((")) {
    if (!parseArithmetic(node))
      failUnexpected();
  } else {
    expectWord(node);
    skipLines();
    if (eatWord("in"))
      for (skipSpace(); atWord(); skipSpace())
        parseWord(node);
  }
  skipSpace();
  eat(";");
  skipLines();
  parseLoopBody(node, opener);
}

void ShellParser::parseLoopBody(Node *node, Range opener) {
  bool braced = node->is(Kind::For) && eatWord("{");
  if (!braced)
    expect("do", opener);
  parseBody(node);
  expect(braced ? "}" : "done", opener);
}

void ShellParser::parseCase(Node *node, Range opener) {
  expectWord(node);
  skipLines();
  expect("in", opener);
  for (skipLines(); !atEnd() && keyword() != "esac"; skipLines()) {
    eat("(");
    do {
      expectWord(node);
      skipSpace();
    } while (eat("|"));
    if (!eat(")"))
      failUnexpected();
    parseList(node);
    if (!eat(";;&") && !eat(";;") && !eat(";&"))
      break;
  }
  expect("esac", opener);
}

void ShellParser::parseFunctionBody(Node *node) {
  skipSpace();
  size_t parenthesis = at;
  if (eat("(")) {
    skipSpace();
    if (!eat(")") && !failed()) {
      at = parenthesis;
      // Only after `function NAME` can it open the body.
      if (node->range.begin == node->first->range.begin)
        failUnexpected();
    }
  }
  skipLines();
  if (!parseCompound(node, keyword()))
    failUnexpected();
  node->range.end = node->last->range.end;
}

void ShellParser::parseCoprocess(Node *node) {
  eat("coproc");
  skipSpace();
  auto startsCompound = [&] { return peek() == '(' || compoundKind(keyword()); };
  if (!startsCompound())
    attempt(node, [&] {
      expectWord(open(Kind::Unparsed, node));
      skipSpace();
      return startsCompound();
    });
  if (!parseCompound(node, keyword()))
    parseSimple(node);
  node->range.end = node->last->range.end;
}

void ShellParser::parseTestExpression(Node *node) {
  Level level(*this);
  do {
    parseTestTerm(node);
    skipLines();
  } while (eat("&&") || eat("||"));
}

ShellNode *ShellParser::parseTestWord(Node *node, Position position) {
  skipSpace();
  bool startsRegex = position == Position::Regex && (peek() == '(' || peek() == '|');
  if (!startsRegex && (!atWord() || keyword() == "]]"))
    failUnexpected();
  return parseWord(node, position);
}

void ShellParser::parseTestTerm(Node *node) {
  for (skipLines(); keyword() == "!"; skipLines())
    ++at;
  if (Range opener(at, at + 1); eat("(")) {
    parseTestExpression(node);
    expect(")", opener);
    return;
  }
  if (isUnaryTest(script.unquoted(*parseTestWord(node, Position::Argument))) &&
      node->last->text.front() == '-') {
    parseTestWord(node, Position::Argument);
    return;
  }
  skipSpace();
  if (!atWord()) {
    if (eat("<") || eat(">"))
      parseTestWord(node, Position::Argument);
  } else if (keyword() != "]]") {
    const Node *word = parseWord(node);
    StringRef name = script.unquoted(*word);
    if (!isBinaryTest(name))
      fail(word->range, quote(word->text) + " is no operator of [[ … ]]",
           "compare with ==, !=, =~ or -eq and its like, and join tests with && or ||");
    parseTestWord(node, name == "=~" ? Position::Regex : Position::Argument);
  }
}

} // namespace dialc
