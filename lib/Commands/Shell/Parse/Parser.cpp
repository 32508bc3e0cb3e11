#include "Commands/Shell/Parse/Parser.h"

#include "llvm/ADT/StringSwitch.h"

namespace dialc {
namespace {

bool closesList(StringRef keyword) {
  return llvm::StringSwitch<bool>(keyword)
      .Cases("then", "else", "elif", "fi", "do", "done", "esac", "}", true)
      .Default(false);
}

/// The builtins whose arguments may be assignments of arrays.
bool takesAssignments(StringRef program) {
  return llvm::StringSwitch<bool>(program)
      .Cases("declare", "typeset", "local", "export", "readonly", "alias", "eval", "let", true)
      .Default(false);
}

} // namespace

ShellParser::Level::Level(ShellParser &parser) : parser(parser) {
  if (++parser.depth <= maxShellDepth || parser.failed())
    return;
  parser.pastLimit = true;
  parser.fail({parser.at, parser.at},
              "the command nests more than " + Twine(maxShellDepth) + " levels deep",
              "move the inner parts into functions or variables");
}

StringRef ShellParser::keyword() const {
  static constexpr StringRef keywords[] = {
      "if",   "then", "else", "elif", "fi", "for", "in", "do", "done",     "while",  "until",
      "case", "esac", "time", "{",    "}",  "!",   "[[", "]]", "function", "select", "coproc"};
  static constexpr ByteSet initials("itefdwucs{}![]");
  char initial = peek();
  if (!initials.has(initial))
    return {};
  // A backslash may continue the line within the word.
  char second = peek(1);
#pragma GCC unroll 22
  for (StringRef word : keywords)
    if (word[0] == initial && (word.size() == 1 || word[1] == second || second == '\\') &&
        isWord(word))
      return word == "!" && match("!(") ? StringRef() : word;
  return {};
}

bool ShellParser::isWord(StringRef word) const {
  size_t end = match(word);
  return end != 0 && endsWord(end);
}

bool ShellParser::eatWord(StringRef word) { return isWord(word) && eat(word); }

void ShellParser::skipLines() {
  for (skipSpace(); peek() == '\n'; skipSpace()) {
    ++at;
    parseHeredocs();
  }
}

void ShellParser::fail(Range range, const Twine &message, const Twine &help) {
  if (!failed()) {
    script.fault = Finding{range, message.str(), help.str()};
    failedAt = at;
  }
  at = text.size();
}

void ShellParser::failUnexpected() {
  if (failed())
    return;
  if (atEnd() || peek() == '\n') {
    size_t end = text.take_front(at).rtrim().size();
    size_t begin = text.take_front(end).find_last_of(" \t\n") + 1;
    fail({begin, end}, "the command is unfinished after " + quote(text.slice(begin, end)),
         "write what must follow, or quote it if it is text");
    return;
  }
  size_t end = at + 1;
  while (atWord() ? !endsWord(end) : end < text.size() && end < at + 2 && text[end] == text[at])
    ++end;
  StringRef token = text.slice(at, end);
  fail({at, end}, "bash does not expect " + quote(token) + " here",
       atWord() ? "look for a missing ';', keyword or command before it"
                : "quote it if it is text; else look for a missing command or bracket before it");
}

void ShellParser::failUnclosed(Range opener, StringRef closer) {
  if (!failed())
    fail(opener, "this " + text.slice(opener.begin, opener.end) + " has no closing " + closer,
         closer == "'" ? "close it; write an apostrophe inside double quotes, or as \\'"
                       : "add the " + closer.str());
}

void ShellParser::expect(StringRef closer, Range opener) {
  if (closer == ")" ? eat(closer) : eatWord(closer))
    return;
  if (!atEnd())
    failUnexpected();
  else if (!failed())
    fail(opener, quote(text.slice(opener.begin, opener.end)) + " has no " + quote(closer),
         "add " + quote(closer) +
             (closer == ")" || closer == "]]" ? "" : ", after a ';' or a line end"));
}

bool ShellParser::attempt(Node *parent, function_ref<bool()> parse) {
  if (failed())
    return false;
  size_t begin = at;
  Node *last = parent->last;
  auto pending = std::exchange(pendingHeredocs, {});
  bool parsed = parse() && !failed();
  if (parsed)
    pending.append(pendingHeredocs);
  pendingHeredocs = std::move(pending);
  if (parsed || pastLimit)
    return parsed;
  size_t reread = (failed() ? failedAt : at) - begin + 1;
  script.fault.reset();
  at = begin;
  parent->last = last;
  (last ? last->next : parent->first) = nullptr;
  pastLimit = reread > rereadBudget;
  rereadBudget -= std::min(reread, rereadBudget);
  if (pastLimit)
    fail({begin, begin + 1}, "too many nested brackets can be read in two ways",
         "write '( (' for a subshell in a subshell, and close each bracket");
  return false;
}

void ShellParser::parseDeferred(Node *parent, Range range, function_ref<void()> parse) {
  if (failed())
    return;
  size_t resume = std::exchange(at, range.begin);
  StringRef whole = std::exchange(text, text.take_front(range.end));
  bool wasInSubstitution = std::exchange(inSubstitution, false);
  bool parsed = attempt(parent, [&] {
    parse();
    parseHeredocs();
    return true;
  });
  if (!parsed) {
    Node *unparsed = open(Kind::Unparsed, parent);
    while (!atEnd())
      at += parseSlot(unparsed, Quotes::None) ? 0 : 1;
    close(unparsed);
  }
  inSubstitution = wasInSubstitution;
  text = whole;
  at = failed() ? text.size() : resume;
}

const ShellNode *ShellParser::parseScript() {
  Node *list = parseList(nullptr);
  if (!atEnd())
    failUnexpected();
  parseHeredocs();
  return list;
}

bool ShellParser::atListEnd() const {
  return atEnd() || peek() == ')' || (peek() == ';' && (match(";;") || match(";&"))) ||
         closesList(keyword());
}

ShellNode *ShellParser::parseList(Node *parent) {
  Level level(*this);
  Node *list = open(Kind::List, parent);
  for (skipLines(); !atListEnd(); skipLines()) {
    Node *pipeline = parsePipeline(list);
    list->range.end = pipeline->range.end;
    if (eat("&&"))
      pipeline->joint = Joint::And;
    else if (eat("||"))
      pipeline->joint = Joint::Or;
    else if (eat("&"))
      pipeline->joint = Joint::Background;
    else if (peek() != '\n' && (atListEnd() || !eat(";")))
      break;
  }
  if (list->last && continuesChain(*list->last))
    failUnexpected();
  return list;
}

void ShellParser::parseBody(Node *parent) {
  if (!parseList(parent)->first && !atEnd())
    failUnexpected();
}

bool ShellParser::parsePipelinePrefixes(Node *pipeline) {
  bool found = false;
  for (StringRef word = keyword(); word == "!" || word == "time"; word = keyword()) {
    found = eat(word);
    pipeline->negated = pipeline->negated || word == "!";
    close(pipeline);
    skipSpace();
    for (StringRef flag : {"-p", "--"})
      if (word == "time" && eatWord(flag))
        skipSpace();
  }
  return found;
}

ShellNode *ShellParser::parsePipeline(Node *list) {
  Node *pipeline = open(Kind::Pipeline, list);
  if (parsePipelinePrefixes(pipeline) && (atEnd() || StringRef(";\n)").contains(peek())))
    return pipeline;
  // With extglob `!(…)` is a pattern; but who starts a command with it means "not".
  if (peek() == '!' && peek(1) == '(' && attempt(pipeline, [&] {
        ++at;
        parseCommand(pipeline);
        skipSpace();
        return !atWord() && peek() != '(';
      }))
    pipeline->negated = true;
  else
    parseCommand(pipeline);
  for (skipSpace(); peek() == '|' && !match("||"); skipSpace()) {
    ++at;
    eat("&");
    skipLines();
    parseCommand(pipeline);
  }
  pipeline->range.end = pipeline->last ? pipeline->last->range.end : at;
  return pipeline;
}

void ShellParser::parseCommand(Node *parent) {
  StringRef word = keyword();
  if (parseCompound(parent, word))
    return;
  if (word.empty() || word == "time") {
    parseSimple(parent);
  } else if (word == "function") {
    Node *node = open(Kind::Function, parent);
    eat(word);
    node->text = expectWord(node)->text;
    parseFunctionBody(node);
  } else if (word == "coproc") {
    parseCoprocess(open(Kind::Coprocess, parent));
  } else {
    failUnexpected();
  }
}

void ShellParser::parseSimple(Node *parent) {
  Node *node = open(Kind::Simple, parent);
  Position position = Position::CommandStart;
  for (;; skipSpace()) {
    if (!mayStartRedirect() || !parseRedirect(node)) {
      if (!atWord())
        break;
      Node *word = parseWord(node, position);
      if (position == Position::CommandStart && word->is(Kind::Word))
        position = takesAssignments(word->text) ? Position::Declaration : Position::Argument;
    }
    close(node);
  }
  if (!node->first) {
    failUnexpected();
  } else if (peek() == '(' && node->first == node->last && node->first->is(Kind::Word)) {
    node->kind = Kind::Function;
    node->text = node->first->text;
    parseFunctionBody(node);
  }
}

} // namespace dialc
