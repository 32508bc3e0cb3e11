#include "Syntax/ElementReader.h"

#include "Basic/Text.h"
#include "Syntax/Escapes.h"
#include "Syntax/StartTag.h"

namespace dialc {
namespace {

constexpr llvm::StringLiteral cdataOpener = "<![CDATA[";
constexpr llvm::StringLiteral cdataCloser = "]]>";
/// Valid DIAL nests four deep. Past this, an element is taken to be unclosed, which bounds every
/// walk of the stack and every recursion over the tree.
constexpr size_t maxDepth = 32;

bool sameElement(const TagHead &a, const TagHead &b) {
  return a.tag == b.tag && (a.tag != Tag::Unknown || a.name.equals_insensitive(b.name));
}

bool opensAsJson(Tag tag, StringRef content) {
  return tag == Tag::Declare && (content.startswith("{") || content.startswith("["));
}

/// Whether the last line has opened a string, as in `grep "`.
bool endsInQuotes(StringRef command) {
  char open = 0;
  bool escaped = false;
  for (char c : command.substr(command.find_last_of("\r\n") + 1)) {
    if (!escaped && (open ? c == open : c == '"' || c == '\''))
      open = open ? '\0' : c;
    escaped = c == '\\' && !escaped && open != '\'';
  }
  return open != 0;
}

std::string endTagOf(TagHead head) {
  head.closes = true;
  return head.spelling();
}

} // namespace

size_t ElementReader::read(const TagHead &head) {
  size_t reported = diagnostics.size();
  size_t index = tree.nextIndex();
  openElement(head);
  while (!stack.empty())
    readUpToNextMarkup();
  tree[index].hasSyntaxError =
      llvm::any_of(llvm::drop_begin(diagnostics, reported), [](const auto &d) {
        return d.code == Code::Syntax || d.code == Code::Truncated || d.code == Code::Limit;
      });
  return index;
}

ElementReader::Mode ElementReader::modeOf(Tag tag) const {
  if (tree.language == Language::Wuce)
    return Mode::Block;
  switch (tag) {
  case Tag::Dial:
    return Mode::Envelope;
  case Tag::Execute:
    return Mode::Block;
  case Tag::Step:
    return Mode::Command;
  case Tag::Payload:
    return Mode::Payload;
  default:
    return Mode::Prose;
  }
}

void ElementReader::readUpToNextMarkup() {
  size_t bracket = text.find('<', at);
  if (bracket == npos)
    return endInput();
  // Nearly half of all tags are the end tag that is due.
  StringRef due = stack.back().head.name;
  if (StringRef rest = text.substr(bracket + 1);
      rest.consume_front("/") && rest.consume_front(due) && rest.startswith(">")) {
    addText(bracket, Next::End);
    return closeTop(text.size() - rest.size() + 1);
  }
  TagHead head = scanner.headAt(bracket);
  if (head && head.closes && sameElement(head, stack.back().head))
    return readEndTag(head);
  if (skipCode(bracket))
    return;

  at = bracket + 1;
  if (!head) {
    if (text.substr(bracket).startswith(cdataOpener))
      readCData(bracket);
    else if (text.substr(bracket).startswith("<!--"))
      readComment(bracket);
    return;
  }
  if (!isMarkup(head) || (stack.back().mode == Mode::Command && readTagInCommand(head)))
    return;
  if (head.closes)
    return readEndTag(head);
  addText(bracket, Next::Child);
  if (stack.size() == maxDepth)
    abandonTop(head);
  openElement(head);
}

/// Moves past the code span or fence that the `<` is in, if it is in one.
bool ElementReader::skipCode(size_t bracket) {
  const Open &top = stack.back();
  if (top.mode != Mode::Prose || top.head.tag == Tag::Unknown)
    return false;
  size_t end = code.spanOrFenceOver(at, bracket, [&] {
    return std::min(scanner.findEndTag(top.head.tag, bracket), text.size());
  });
  if (end != npos)
    at = end;
  return end != npos;
}

void ElementReader::readCData(size_t begin) {
  size_t contentBegin = begin + cdataOpener.size();
  size_t closer = text.find(cdataCloser, contentBegin);
  if (closer == npos)
    return endInput(Range(begin, contentBegin));
  addText(begin, Next::MoreText);
  textBegin = at = closer + cdataCloser.size();
  addContent(Tag::CData, text.slice(contentBegin, closer), {begin, at});
}

void ElementReader::readComment(size_t begin) {
  size_t end = scanner.commentEnd(begin);
  Mode mode = stack.back().mode;
  if (end == npos && (mode == Mode::Envelope || mode == Mode::Block))
    return endInput(Range(begin, begin + StringRef("<!--").size()));
  if (end == npos || !isComment(begin, end))
    return;
  addText(begin, Next::MoreText);
  tree.addComment({begin, end});
  textBegin = at = end;
}

bool ElementReader::isComment(size_t begin, size_t end) {
  const Open &top = stack.back();
  if (top.mode == Mode::Envelope || top.mode == Mode::Block || top.head.tag == Tag::Unknown)
    return true;
  // A stray `<!--` must not reach a later `-->` and swallow the acts in between.
  if (top.mode == Mode::Payload || scanner.findEndTag(top.head.tag, begin) < end)
    return false;
  StringRef pending = text.slice(skipBlanks(text, textBegin), begin);
  if (!top.hasText && pending.empty())
    return true;
  bool json = top.hasText ? top.holdsJson : opensAsJson(top.head.tag, pending);
  return (top.mode == Mode::Prose && !json) || endsText(begin);
}

/// Whether only comments and blanks lie between `from` and the next tag.
bool ElementReader::endsText(size_t from) {
  if (from < commentsAreTextUntil)
    return false;
  if (from < commentsEndTextUntil)
    return true;
  size_t opener = from;
  while (text.substr(from).startswith("<!--")) {
    size_t closer = text.find("-->", from + StringRef("<!--").size());
    from = closer == npos ? text.size() : skipBlanks(text, closer + StringRef("-->").size());
  }
  TagHead next = text.substr(from).startswith("<") ? scanner.headAt(from) : TagHead();
  bool ends = next && (next.isDial() || next.tag == Tag::Step) &&
              !endsInQuotes(text.slice(textBegin, opener));
  (ends ? commentsEndTextUntil : commentsAreTextUntil) = from;
  return ends;
}

bool ElementReader::isMarkup(const TagHead &head) {
  const Open &top = stack.back();
  if (top.mode == Mode::Envelope || top.mode == Mode::Block)
    return true;
  if (!head.isDial() && !(head.tag == Tag::Step && top.inBlock))
    return false;
  // A payload that is never closed ends with its parent, so that later faults are found.
  if (top.mode != Mode::Payload)
    return true;
  bool closesParent = head.closes && stack.size() > 1 && sameElement(head, stack.end()[-2].head);
  size_t end = head.closes ? scanner.findEndTag(Tag::Payload, head.begin) : 0;
  return end == npos || (closesParent && scanner.findStartTag(Tag::Payload, head.begin) < end);
}

/// Reports a tag that cannot stand in a command. Returns whether the tag is dealt with.
bool ElementReader::readTagInCommand(const TagHead &head) {
  if (head.tag == Tag::Payload && !head.closes)
    return false;
  Open &step = stack.back();
  bool closedLater = head.tag != Tag::Step && scanner.findEndTag(Tag::Step, head.begin) <
                                                  scanner.findEndTag(Tag::Execute, head.begin);
  if (!std::exchange(step.tagInCommandReported, true))
    diagnostics
        .report(Code::Syntax, head.nameRange(),
                head.spelling() + " stands inside a step that was not closed")
        .withNote(step.head.nameRange(), "the step opens here")
        .withHelp("close the step with </step>; if the tag is part of the command, wrap the "
                  "command in <![CDATA[…]]>");
  tree[step.index].boundsGuessed = true;
  if (closedLater)
    return true;
  addText(head.begin, Next::End);
  closeTop(head.begin);
  at = head.begin;
  return true;
}

void ElementReader::openElement(const TagHead &head) {
  StartTag tag = readStartTag(text, head, tree, diagnostics);
  // The name in a tag that was cut off may be half a name.
  if (tag.truncated)
    tag.attributes.clear();
  size_t index = tree.open(head.tag, head.name, head.begin, tag.attributes);
  tree[index].boundsGuessed = tag.incomplete;
  bool inBlock =
      head.tag == Tag::Execute || head.tag == Tag::Step || (!stack.empty() && stack.back().inBlock);
  stack.push_back({index, head, modeOf(head.tag), inBlock});
  textBegin = at = tag.end;
  afterChild = false;
  if (tag.selfClosing)
    closeTop(tag.end);
}

void ElementReader::readEndTag(const TagHead &head) {
  size_t end = skipBlanks(text, head.nameRange().end);
  if (end == text.size())
    return endInput();
  addText(head.begin, Next::End);
  bool complete = text[end] == '>';
  if (!complete)
    diagnostics.report(Code::Syntax, head.nameRange(), head.spelling() + " lacks its '>'")
        .withHelp("an end tag holds only its name");
  textBegin = at = complete ? end + 1 : head.nameRange().end;

  auto matches = [&](const Open &open) { return sameElement(head, open.head); };
  if (llvm::none_of(llvm::reverse(stack), matches))
    return readUnmatchedEndTag(head);
  size_t after = at;
  while (!matches(stack.back()))
    abandonTop(head);
  if (head.tag != Tag::Unknown && head.name != stack.back().head.name &&
      head.name != nameOf(head.tag))
    diagnostics.report(Code::UnknownElement, head.nameRange(), "unknown element " + head.spelling())
        .withHelp("element names are in lower case: </" + nameOf(head.tag) + ">")
        .withFix(Safety::Safe, head.nameRange(), nameOf(head.tag));
  closeTop(after);
}

void ElementReader::readUnmatchedEndTag(const TagHead &head) {
  const Open &top = stack.back();
  size_t next = text.find('<', at);
  bool ownEndFollows = next != npos && text.substr(next).startswith("</") &&
                       sameElement(scanner.headAt(next), top.head);
  bool isMisspelt = top.mode == Mode::Block && head.tag == Tag::Unknown && head.isDial();
  if ((top.mode != Mode::Prose && !isMisspelt) || ownEndFollows)
    return reportStrayEndTag(head, diagnostics);
  diagnostics
      .report(Code::Syntax, head.nameRange(),
              head.spelling() + " does not match " + top.head.spelling())
      .withNote(top.head.nameRange(), "the element opens here")
      .withHelp("close it with " + endTagOf(top.head))
      .withFix(Safety::Guess, head.nameRange(), top.head.name);
  closeTop(at);
}

void ElementReader::addText(size_t end, Next next) {
  StringRef content = text.slice(textBegin, end);
  Mode mode = stack.back().mode;
  bool onlyLayout = mode == Mode::Envelope || mode == Mode::Block ||
                    (afterChild && next != Next::MoreText) ||
                    (next == Next::Child && !stack.back().hasText);
  if (!content.empty() && !(onlyLayout && isAllBlank(content)))
    addContent(Tag::Text, content, {textBegin, end});
  textBegin = end;
  afterChild = false;
}

void ElementReader::addContent(Tag tag, StringRef content, Range range) {
  tree.addLeaf(tag, content, range);
  Open &top = stack.back();
  size_t first = skipBlanks(content, 0);
  if (first == content.size())
    return;
  if (!std::exchange(top.hasText, true))
    top.holdsJson = opensAsJson(top.head.tag, content.substr(first));
  // What follows a damaged tag may be the rest of that tag.
  if (top.mode == Mode::Block && range.end < text.size() && !tree[top.index].boundsGuessed)
    diagnostics
        .report(Code::Syntax,
                tag == Tag::Text
                    ? Range(range.begin + first, range.begin + first + trimBlanks(content).size())
                    : range,
                "text cannot stand directly in " + top.head.spelling())
        .withHelp(tree.language == Language::Wuce
                      ? "a WUCE step has only attributes; put a remark in <!-- … -->"
                      : "put a command in <step>…</step>, and a remark in <!-- … -->");
}

void ElementReader::closeTop(size_t end) {
  const Open &top = stack.back();
  tree.close(top.index, end);
  if (top.mode == Mode::Command && !tree[top.index].boundsGuessed)
    checkEscapes(tree[top.index], diagnostics);
  stack.pop_back();
  textBegin = at = end;
  afterChild = true;
}

/// Ends the innermost element, whose end tag is missing, before `next`.
void ElementReader::abandonTop(const TagHead &next) {
  const Open &top = stack.back();
  // A damaged tag is one fault already, and so is an unknown element such as <br>.
  if (top.head.tag != Tag::Unknown && !tree[top.index].boundsGuessed)
    diagnostics.report(Code::Syntax, top.head.nameRange(), top.head.spelling() + " is never closed")
        .withNote(next.nameRange(), "it is still open at " + next.spelling())
        .withHelp("end it with " + endTagOf(top.head) +
                  "; to mention a tag in text, put it in `backticks`");
  tree[top.index].boundsGuessed = true;
  closeTop(next.begin);
}

void ElementReader::endInput(std::optional<Range> unclosedSection) {
  const TagHead &head = stack.back().head;
  if (unclosedSection) {
    reportUnclosedSection(text, *unclosedSection, diagnostics);
  } else {
    size_t last = text.rtrim().size();
    diagnostics
        .report(Code::Truncated, head.nameRange(), "the input ends inside " + head.spelling())
        .withNote({last, last}, "it ends here")
        .withHelp("if the reply was cut off, send the whole turn again; else add " +
                  endTagOf(head));
  }
  addText(text.size(), Next::End);
  while (!stack.empty()) {
    tree[stack.back().index].boundsGuessed = true;
    closeTop(text.size());
  }
}

void reportStrayEndTag(const TagHead &head, Diagnostics &diagnostics) {
  diagnostics.report(Code::Syntax, head.nameRange(), head.spelling() + " closes nothing")
      .withHelp("remove it or add its start tag; to mention a tag in text, wrap it in "
                "<![CDATA[…]]>, or outside the envelope in `backticks`");
}

void reportUnclosedSection(StringRef text, Range opener, Diagnostics &diagnostics) {
  StringRef written = text.slice(opener.begin, opener.end);
  std::string closer = written == "<!--"        ? "-->"
                       : written == cdataOpener ? cdataCloser.str()
                                                : ("</" + written.drop_front()).str() + ">";
  diagnostics
      .report(Code::Truncated, opener, "the input ends before this " + quote(written) + " does")
      .withHelp("if the reply was cut off, send the whole turn again; else add " + closer);
}

} // namespace dialc
