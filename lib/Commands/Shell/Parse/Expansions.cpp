// What `$` and backticks start: parameters, substitutions and arithmetic.
#include "Commands/Shell/Parse/Parser.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr ByteSet specialParameters("@*#?-$!0123456789");

Expansion expansionOf(char symbol) {
  switch (symbol) {
  case '}':
    return Expansion::Value;
  case '-':
  case '+':
    return Expansion::Default;
  case '=':
    return Expansion::Assign;
  case '?':
    return Expansion::Require;
  default:
    return Expansion::Edit;
  }
}

} // namespace

void ShellParser::parseDollar(Node *parent, Quotes quoting) {
  size_t after = skipContinuations(at + 1);
  char next = after < text.size() ? text[after] : '\0';
  size_t size = specialParameters.has(next) ? 1 : shellNameSize(text.substr(after));
  if (match("$((")) {
    parseDollarParentheses(parent, quoting);
  } else if (next == '(') {
    parseSubstitution(parent, quoting, "$(");
  } else if (next == '[') {
    Node *node = open(Kind::Arithmetic, parent);
    at = after;
    parseBrackets(node, ']');
  } else if (next == '{' || size > 0) {
    Node *node = open(Kind::Parameter, parent);
    node->quoting = quoting;
    node->text = text.substr(after, size);
    at = after + size;
    if (next == '{')
      parseBraces(node);
    close(node);
  } else {
    addText(parent, at + 1, quoting);
  }
}

void ShellParser::parseParameterName(Node *node) {
  if ((peek() == '#' || peek() == '!') && (llvm::isAlnum(peek(1)) || peek(1) == '_')) {
    node->expansion = peek() == '#' ? Expansion::Length : Expansion::Indirect;
    ++at;
  }
  size_t size = shellNameSize(text.substr(at));
  if (llvm::isDigit(peek()))
    size = text.substr(at).take_while(llvm::isDigit).size();
  else if (specialParameters.has(peek()) && (peek() != '$' || peek(1) == '}'))
    size = 1;
  node->text = text.substr(at, size);
  at += size;
}

void ShellParser::parseBraces(Node *node) {
  Range opener(node->range.begin, ++at);
  parseParameterName(node);
  if (eat("[")) {
    Node *subscript = open(Kind::Arithmetic, node);
    parseUntil(subscript, '[', "]}");
    close(subscript);
    eat("]");
  }
  bool hasColon = peek() == ':';
  Expansion expansion = expansionOf(peek(hasColon ? 1 : 0));
  if (node->expansion == Expansion::Value)
    node->expansion = expansion;
  Node *operand = node;
  if (expansion == Expansion::Edit && hasColon)
    operand = open(Kind::Arithmetic, node);
  else if (expansion == Expansion::Edit && !StringRef("#%/^,~").contains(peek()))
    operand = open(Kind::Unparsed, node);
  // In "${x:-'a'}" the single quotes must pair, but they quote nothing.
  bool quotesAreText = node->quoting != Quotes::None &&
                       (expansion == Expansion::Default || expansion == Expansion::Assign);
  parseUntil(operand, '\0', "}", quotesAreText ? Quotes::Double : Quotes::Single);
  close(operand);
  if (!eat("}"))
    failUnclosed(opener, "}");
}

void ShellParser::parseSubstitution(Node *parent, Quotes quoting, StringRef opener) {
  Node *node = open(Kind::Substitution, parent);
  node->quoting = quoting;
  node->text = opener;
  eat(opener);
  Range openerRange(node->range.begin, at);
  auto outerHeredocs = std::exchange(pendingHeredocs, {});
  bool wasInSubstitution = std::exchange(inSubstitution, true);
  parseList(node);
  inSubstitution = wasInSubstitution;
  outerHeredocs.append(pendingHeredocs);
  pendingHeredocs = std::move(outerHeredocs);
  expect(")", openerRange);
  close(node);
}

void ShellParser::parseWholeList(Node *parent) {
  parseList(parent);
  if (!atEnd())
    failUnexpected();
}

void ShellParser::parseBackticks(Node *parent, Quotes quoting) {
  Node *node = open(Kind::Substitution, parent);
  node->quoting = quoting;
  node->text = "`";
  size_t begin = ++at;
  for (; !atEnd() && peek() != '`'; ++at) {
    if (peek() != '\\' || at + 1 == text.size())
      continue;
    ++at;
    if (StringRef("\\$`").contains(peek()) || (peek() == '"' && quoting != Quotes::None))
      node->approximate = true;
  }
  if (atEnd()) {
    failUnclosed({begin - 1, begin}, "`");
    return;
  }
  Range content(begin, at++);
  close(node);
  parseDeferred(node, content, [&] { parseWholeList(node); });
}

bool ShellParser::parseArithmetic(Node *parent) {
  Node *node = open(Kind::Arithmetic, parent);
  eat("((");
  Range opener(node->range.begin, at);
  parseUntil(node, '(', ")");
  if (atEnd())
    failUnclosed(opener, "))");
  bool closes = eat("))");
  close(node);
  return closes;
}

void ShellParser::parseDollarParentheses(Node *parent, Quotes quoting) {
  size_t begin = at++;
  if (attempt(parent, [&] { return parseArithmetic(parent); })) {
    parent->last->range.begin = begin;
    return;
  }
  // It is a substitution that starts with a subshell. bash finds its end by counting brackets.
  size_t end = 0;
  attempt(parent, [&] {
    parseBrackets(open(Kind::Unparsed, parent), ')');
    end = failed() ? 0 : at;
    return false;
  });
  if (end == 0 || failed()) {
    failUnclosed({begin, begin + 3}, "))");
    return;
  }
  Node *node = open(Kind::Substitution, parent);
  node->quoting = quoting;
  node->text = "$(";
  node->range = {begin, end};
  Range content(match("("), end - 1);
  at = end;
  parseDeferred(node, content, [&] { parseWholeList(node); });
}

} // namespace dialc
