// Redirections and heredocs.
#include "Commands/Shell/Parse/Parser.h"

namespace dialc {
namespace {

/// The size of the `2` or `{name}` that may start a redirection.
size_t descriptorSize(StringRef text) {
  static constexpr ByteSet digits("0123456789");
  if (text.front() != '{')
    return digits.skip(text, 0);
  size_t size = shellNameSize(text.drop_front());
  return size > 0 && text.substr(size + 1, 1) == "}" ? size + 2 : 0;
}

bool isContinued(StringRef line) { return (line.size() - line.rtrim('\\').size()) % 2 == 1; }

} // namespace

bool ShellParser::parseRedirect(Node *command) {
  static constexpr StringRef operators[] = {"<<<", "<<-", "<<", "<&", "<>",  "<",
                                            ">>",  ">&",  ">|", ">",  "&>>", "&>"};
  if (!mayStartRedirect())
    return false;
  size_t begin = at;
  at += descriptorSize(text.substr(at));
  const StringRef *found = llvm::find_if(operators, [&](StringRef name) { return match(name); });
  bool redirects = found != std::end(operators) && !atWord() && (at == begin || peek() != '&');
  size_t end = redirects ? match(*found) : 0;
  at = begin;
  if (!redirects)
    return false;
  Node *node = open(Kind::Redirect, command);
  node->text = *found;
  at = end;
  expectWord(node);
  close(node);
  if (*found == "<<" || *found == "<<-")
    pendingHeredocs.push_back(node);
  return true;
}

void ShellParser::parseHeredocs() {
  if (pendingHeredocs.empty())
    return;
  for (Node *redirect : std::exchange(pendingHeredocs, {}))
    if (!failed())
      parseHeredoc(redirect);
}

std::optional<Range> ShellParser::findHeredocEnd(StringRef delimiter, bool quoted,
                                                 bool stripsTabs) const {
  std::string joined;
  for (size_t begin = at, end = at; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    StringRef line = text.slice(begin, end);
    if (!quoted && isContinued(line)) {
      for (joined.clear(); isContinued(line) && end < text.size();) {
        joined += line.drop_back();
        line = text.substr(end + 1).split('\n').first;
        end += line.size() + 1;
      }
      line = joined += line;
    }
    if (stripsTabs && line != delimiter)
      line = line.ltrim('\t');
    if (line == delimiter)
      return Range(begin, end);
    // In `$(…)`, bash lets the parenthesis follow on the same line.
    if (inSubstitution && line.consume_front(delimiter) && line.contains(')'))
      return Range(begin, end - line.size());
  }
  return std::nullopt;
}

void ShellParser::parseHeredoc(Node *redirect) {
  const Node &word = *redirect->first;
  StringRef delimiter = script.unquoted(word);
  bool stripsTabs = redirect->text == "<<-";
  bool quoted =
      word.text.find_first_of("'\"") != npos ||
      llvm::any_of(word.children(), [](const Node &part) { return part.quoting != Quotes::None; });
  std::optional<Range> end = findHeredocEnd(delimiter, quoted, stripsTabs);
  if (!end) {
    at = text.size();
    fail(redirect->range, "this heredoc never ends: no line is exactly " + quote(delimiter),
         "put " + quote(delimiter) +
             " alone on a line, indented no more than the step's least indented line; start the "
             "command on the line after <step> if its lines are indented");
    return;
  }
  Node *body = open(Kind::Heredoc, redirect);
  body->range.end = end->begin;
  body->text = text.slice(end->begin, end->end);
  body->quoting = quoted ? Quotes::QuotedHeredoc : Quotes::Heredoc;
  at = end->end + (text.substr(end->end, 1) == "\n" ? 1 : 0);
  parseDeferred(body, body->range, [&] { parseHeredocBody(body, body->quoting, stripsTabs); });
}

void ShellParser::parseHeredocBody(Node *body, Quotes quoting, bool stripsTabs) {
  static constexpr ByteSet special("\\$`{\t");
  static constexpr ByteSet tabs("\t");
  while (!atEnd()) {
    if (stripsTabs && peek() == '\t' && text[at - 1] == '\n')
      at = tabs.skip(text, at);
    else
      parsePart(body, quoting, special);
  }
}

} // namespace dialc
