#include "Syntax/ElementReader.h"

#include "Basic/Text.h"
#include "Syntax/Escapes.h"
#include "Syntax/StartTag.h"

namespace dialc {
namespace {

constexpr llvm::StringLiteral commentOpener = TagScanner::commentOpener;
constexpr llvm::StringLiteral cdataOpener = TagScanner::cdataOpener;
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

size_t ElementReader::start(const TagHead &head) {
  assert(stack.empty() && head && !head.closes);
  outermost = head;
  at = head.begin;
  firstDiagnostic = diagnostics.size();
  return outermostIndex = tree.nextIndex();
}

bool ElementReader::read() {
  text = scanner.text();
  if (!isWorthRereading() || (stack.empty() && !openElement(outermost)))
    return false;
  while (!stack.empty()) {
    if (!readUpToNextMarkup()) {
      tellGrowingText();
      return false;
    }
  }
  tree[outermostIndex].hasSyntaxError =
      llvm::any_of(llvm::drop_begin(diagnostics, firstDiagnostic), [](const auto &d) {
        return d.code == Code::Syntax || d.code == Code::Truncated || d.code == Code::Limit;
      });
  return true;
}

bool ElementReader::waitToReread() {
  if (!reread || reread->at != at)
    reread = Reread{.size = text.size(), .credit = 1024, .at = at};
  return false;
}

/// A tag can only have ended if a `>` has come. Each new byte pays for a few that are read again,
/// so that the cost is linear even for a huge value that is full of them.
bool ElementReader::isWorthRereading() {
  constexpr size_t creditPerByte = 8;
  if (!reread || reread->at != at || scanner.isComplete())
    return true;
  reread->mayHaveEnded |= text.find('>', reread->size) != npos;
  reread->credit += creditPerByte * (text.size() - std::exchange(reread->size, text.size()));
  size_t cost = text.size() - at;
  if (!reread->mayHaveEnded || reread->credit < cost)
    return false;
  reread->credit -= cost;
  reread->mayHaveEnded = false;
  return true;
}

void ElementReader::tellGrowingText() const {
  if (!listener)
    return;
  if (!inCData)
    return listener->content(Tag::Text, {textBegin, at}, true);
  size_t begin = at + cdataOpener.size();
  StringRef content = text.substr(begin);
  if (!content.consume_back("]]"))
    content.consume_back("]");
  listener->content(Tag::CData, {begin, begin + content.size()}, true);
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

bool ElementReader::readUpToNextMarkup() {
  at = std::min(text.find('<', at), text.size());
  if (at == text.size()) {
    if (scanner.isComplete())
      endInput();
    return scanner.isComplete();
  }
  // Nearly half of all tags are the end tag that is due.
  StringRef due = stack.back().head.name;
  if (StringRef rest = text.substr(at + 1);
      rest.consume_front("/") && rest.consume_front(due) && rest.startswith(">")) {
    addText(at, Next::End);
    closeTop(text.size() - rest.size() + 1);
    return true;
  }
  TagHead head = scanner.headAt(at);
  return !head.isUnsettled && (head ? readTag(head) : readSection());
}

bool ElementReader::readTag(const TagHead &head) {
  if (head.closes && sameElement(head, stack.back().head))
    return readEndTag(head);
  if (Answer markup = isMarkup(head); markup != Answer::Yes) {
    at += markup == Answer::No ? 1 : 0;
    return markup == Answer::No;
  }
  if (Answer quoted = skipQuoted(head.tag); quoted != Answer::No)
    return quoted == Answer::Yes;
  if (stack.back().mode == Mode::Command && (head.tag != Tag::Payload || head.closes))
    return readTagInCommand(head);
  return head.closes ? readEndTag(head) : openElement(head);
}

/// Deals with a `<` that starts no tag.
bool ElementReader::readSection() {
  StringRef rest = text.substr(at);
  bool isCData = rest.startswith(cdataOpener);
  if (!isCData && !rest.startswith(commentOpener)) {
    if (!scanner.isComplete() && (cdataOpener.startswith(rest) || commentOpener.startswith(rest)))
      return false;
    ++at;
    return true;
  }
  if (Answer quoted = inCData ? Answer::No : skipQuoted(Tag::Comment); quoted != Answer::No)
    return quoted == Answer::Yes;
  return isCData ? readCData() : readComment();
}

/// Moves on if the `<` is in a code span, a fence or a quotation.
Answer ElementReader::skipQuoted(Tag tag) {
  const Open &top = stack.back();
  if ((top.mode != Mode::Prose && top.mode != Mode::Envelope) || top.head.tag == Tag::Unknown)
    return Answer::No;
  Cover cover = code.coverOf(at);
  size_t end = npos;
  if (cover == Cover::Span)
    end = code.spanEnd();
  else if (cover != Cover::None)
    end = cover == Cover::Fence ? code.fenceEnd() : unsettled;
  if (end == unsettled)
    return Answer::Unsettled;
  if (end == npos) {
    // A fence that is never closed hides no child that belongs here.
    bool belongs = tag == Tag::Payload || tag == Tag::Yield || tag == Tag::Context ||
                   (tag == Tag::Option && top.head.tag == Tag::Ask);
    if (top.mode == Mode::Envelope ? !code.isInQuotation(at)
                                   : cover == Cover::None || belongs || !code.fenceNeedsNoCloser())
      return Answer::No;
  }
  at = end == npos ? at + 1 : end;
  return Answer::Yes;
}

bool ElementReader::readCData() {
  size_t begin = at;
  size_t contentBegin = begin + cdataOpener.size();
  if (!inCData)
    addText(begin, Next::MoreText);
  size_t end = scanner.cdataEnd(begin);
  inCData = end == unsettled;
  if (inCData)
    return false;
  Range range(begin, std::min(end, text.size()));
  addContent(Tag::CData, {contentBegin, end == npos ? text.size() : end - cdataCloser.size()},
             range);
  startText(range.end);
  if (end == npos)
    endInput(Range(begin, contentBegin));
  return true;
}

bool ElementReader::readComment() {
  size_t end = scanner.commentEnd(at);
  Mode mode = stack.back().mode;
  if (end == npos && (mode == Mode::Envelope || mode == Mode::Block)) {
    endInput(Range(at, at + commentOpener.size()));
    return true;
  }
  Answer comment = end == npos ? Answer::No : isComment(end);
  if (comment == Answer::Yes) {
    addText(at, Next::MoreText);
    tree.addComment({at, end});
    startText(end);
  } else if (comment == Answer::No) {
    ++at;
  }
  return comment != Answer::Unsettled;
}

/// `end` may be unsettled.
Answer ElementReader::isComment(size_t end) {
  const Open &top = stack.back();
  bool always =
      top.mode == Mode::Envelope || top.mode == Mode::Block || top.head.tag == Tag::Unknown;
  // A stray `<!--` must not reach a later `-->` and swallow the acts in between.
  if (!always && (top.mode == Mode::Payload || scanner.findEndTag(top.head.tag, at) < end))
    return Answer::No;
  if (end == unsettled)
    return Answer::Unsettled;
  StringRef pending = text.slice(skipBlanks(text, textBegin), at);
  if (always || (!top.hasText && pending.empty()))
    return Answer::Yes;
  bool json = top.hasText ? top.holdsJson : opensAsJson(top.head.tag, pending);
  return top.mode == Mode::Prose && !json ? Answer::Yes : endsText(at);
}

/// Whether only comments and blanks lie between `from` and the next tag.
Answer ElementReader::endsText(size_t from) {
  if (from < commentsAreTextUntil || from < commentsEndTextUntil)
    return answerOf(from >= commentsAreTextUntil);
  size_t opener = from;
  while (text.substr(from).startswith(commentOpener)) {
    size_t closer = text.find("-->", from + commentOpener.size());
    from = closer == npos ? text.size() : skipBlanks(text, closer + StringRef("-->").size());
  }
  TagHead next = text.substr(from).startswith("<") ? scanner.headAt(from) : TagHead();
  if (next.isUnsettled || (!scanner.isComplete() && commentOpener.startswith(text.substr(from)))) {
    waitToReread();
    return Answer::Unsettled;
  }
  bool ends = next && (next.isDial() || next.tag == Tag::Step) &&
              !endsInQuotes(text.slice(textBegin, opener));
  (ends ? commentsEndTextUntil : commentsAreTextUntil) = from;
  return answerOf(ends);
}

Answer ElementReader::isMarkup(const TagHead &head) {
  const Open &top = stack.back();
  if (top.mode == Mode::Envelope || top.mode == Mode::Block)
    return Answer::Yes;
  if (!head.isDial() && !(head.tag == Tag::Step && top.inBlock))
    return Answer::No;
  if (top.mode != Mode::Payload || !head.closes)
    return answerOf(top.mode != Mode::Payload);
  // A payload that is never closed ends with its parent, so that later faults are found.
  size_t end = scanner.findEndTag(Tag::Payload, head.begin);
  bool closesParent = stack.size() > 1 && sameElement(head, stack.end()[-2].head);
  if (end == npos || (closesParent && scanner.findStartTag(Tag::Payload, head.begin) < end))
    return Answer::Yes;
  return end == unsettled ? Answer::Unsettled : Answer::No;
}

/// Reports a tag that cannot stand in a command, and ends the step unless that is closed later.
bool ElementReader::readTagInCommand(const TagHead &head) {
  bool closedLater = false;
  if (head.tag != Tag::Step) {
    size_t stepEnd = scanner.findEndTag(Tag::Step, head.begin);
    size_t blockEnd = scanner.findEndTag(Tag::Execute, head.begin);
    if (std::min(stepEnd, blockEnd) == unsettled)
      return false;
    closedLater = stepEnd < blockEnd;
  }
  Open &step = stack.back();
  if (!std::exchange(step.tagInCommandReported, true)) {
    Diagnostic &unclosed =
        diagnostics
            .report(Code::Syntax, head.nameRange(),
                    head.spelling() + " stands inside a step that was not closed")
            .withNote(step.head.nameRange(), "the step opens here")
            .withHelp("close the step with </step>; if the tag is part of the command, wrap the "
                      "command in <![CDATA[…]]>");
    if (!closedLater)
      offerEndTag(unclosed, head.begin);
  }
  tree[step.index].boundsGuessed = true;
  if (closedLater) {
    ++at;
    return true;
  }
  addText(head.begin, Next::End);
  closeTop(head.begin);
  return true;
}

bool ElementReader::openElement(const TagHead &head) {
  size_t reported = diagnostics.size();
  StartTag tag = readStartTag(text, head, tree, diagnostics);
  if (tag.dependsOnEnd && !scanner.isComplete()) {
    diagnostics.resize(reported);
    return waitToReread();
  }
  if (!stack.empty())
    addText(head.begin, Next::Child);
  if (stack.size() == maxDepth)
    abandonTop(head);
  // The name in a tag that was cut off may be half a name.
  if (tag.truncated)
    tag.attributes.clear();
  size_t index = tree.open(head.tag, head.name, head.begin, tag.attributes);
  tree[index].boundsGuessed = tag.incomplete;
  bool inBlock =
      head.tag == Tag::Execute || head.tag == Tag::Step || (!stack.empty() && stack.back().inBlock);
  stack.push_back({index, head, modeOf(head.tag), inBlock});
  if (listener)
    listener->opened(tree[index]);
  startText(tag.end);
  afterChild = false;
  if (tag.selfClosing)
    closeTop(tag.end);
  return true;
}

bool ElementReader::readEndTag(const TagHead &head) {
  size_t end = skipBlanks(text, head.nameRange().end);
  if (scanner.awaits(end))
    return waitToReread();
  if (end == text.size()) {
    endInput();
    return true;
  }
  bool complete = text[end] == '>';
  size_t after = complete ? end + 1 : head.nameRange().end;
  auto matches = [&](const Open &open) { return sameElement(head, open.head); };
  bool isMatched = llvm::any_of(llvm::reverse(stack), matches);
  size_t bracket = isMatched ? npos : text.find('<', after);
  TagHead next = bracket == npos ? TagHead() : scanner.headAt(bracket);
  if (!isMatched && (scanner.awaits(bracket) || next.isUnsettled))
    return waitToReread();

  addText(head.begin, Next::End);
  if (!complete)
    diagnostics.report(Code::Syntax, head.nameRange(), head.spelling() + " lacks its '>'")
        .withHelp("an end tag holds only its name");
  startText(after);
  if (!isMatched) {
    readUnmatchedEndTag(head, next.closes && sameElement(next, stack.back().head));
    return true;
  }
  while (!matches(stack.back()))
    abandonTop(head);
  if (head.tag != Tag::Unknown && head.name != stack.back().head.name &&
      head.name != nameOf(head.tag))
    diagnostics.report(Code::UnknownElement, head.nameRange(), "unknown element " + head.spelling())
        .withHelp("element names are in lower case: </" + nameOf(head.tag) + ">")
        .withFix(Safety::Safe, head.nameRange(), nameOf(head.tag));
  closeTop(after);
  return true;
}

void ElementReader::readUnmatchedEndTag(const TagHead &head, bool ownEndFollows) {
  const Open &top = stack.back();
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

void ElementReader::startText(size_t offset) {
  textBegin = at = offset;
  if (!stack.empty())
    code.restart(offset, stack.back().head.tag);
}

void ElementReader::addText(size_t end, Next next) {
  StringRef content = text.slice(textBegin, end);
  Mode mode = stack.back().mode;
  bool onlyLayout = mode == Mode::Envelope || mode == Mode::Block ||
                    (afterChild && next != Next::MoreText) ||
                    (next == Next::Child && !stack.back().hasText);
  if (!content.empty() && !(onlyLayout && isAllBlank(content)))
    addContent(Tag::Text, {textBegin, end}, {textBegin, end});
  textBegin = end;
  afterChild = false;
}

void ElementReader::addContent(Tag tag, Range contentRange, Range range) {
  StringRef content(text.data() + contentRange.begin, contentRange.size());
  tree.addLeaf(tag, content, range);
  if (listener)
    listener->content(tag, contentRange, contentRange.end == text.size());
  Open &top = stack.back();
  size_t first = skipBlanks(content, 0);
  if (first == content.size())
    return;
  if (!std::exchange(top.hasText, true))
    top.holdsJson = opensAsJson(top.head.tag, content.substr(first));
  // What follows a malformed tag may be the rest of that tag.
  if (top.mode == Mode::Block && (range.end < text.size() || !scanner.isComplete()) &&
      !tree[top.index].boundsGuessed)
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
  if (listener)
    listener->closed(tree[top.index]);
  stack.pop_back();
  startText(end);
  afterChild = true;
}

/// Ends the innermost element, whose end tag is missing, before `next`.
void ElementReader::abandonTop(const TagHead &next) {
  const Open &top = stack.back();
  // A malformed tag is one fault already, and so is an unknown element such as <br>.
  if (top.head.tag != Tag::Unknown && !tree[top.index].boundsGuessed)
    offerEndTag(
        diagnostics
            .report(Code::Syntax, top.head.nameRange(), top.head.spelling() + " is never closed")
            .withNote(next.nameRange(), "it is still open at " + next.spelling())
            .withHelp("end it with " + endTagOf(top.head) +
                      "; to mention a tag in text, put it in `backticks`"),
        next.begin);
  tree[top.index].boundsGuessed = true;
  closeTop(next.begin);
}

/// The innermost element's end tag belongs before its first child that is an act or its own like,
/// or else at `latest`.
void ElementReader::offerEndTag(Diagnostic &diagnostic, size_t latest) const {
  const Open &top = stack.back();
  tree.close(top.index, latest);
  for (const Item &child : tree[top.index].children())
    if (top.head.tag != Tag::Dial && (isAct(child.tag) || child.tag == top.head.tag))
      latest = std::min<size_t>(latest, child.range.begin);
  while (isBlank(text[latest - 1]))
    --latest;
  diagnostic.withFix(Safety::Guess, {latest, latest}, endTagOf(top.head));
}

void ElementReader::endInput(std::optional<Range> unclosedSection) {
  const TagHead &head = stack.back().head;
  if (unclosedSection) {
    reportUnclosedSection(text, *unclosedSection,
                          unclosedSection->size() == cdataOpener.size() ? StringRef(cdataCloser)
                                                                        : "-->",
                          diagnostics);
  } else {
    size_t last = text.rtrim().size();
    diagnostics
        .report(Code::Truncated, head.nameRange(), "the input ends inside " + head.spelling())
        .withNote({last, last}, "it ends here")
        .withHelp("if the reply was cut off, send the whole turn again; else add " +
                  endTagOf(head));
  }
  // An end tag or a comment that was cut off is not text.
  addText(at, Next::End);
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

void reportUnclosedSection(StringRef text, Range opener, StringRef closer,
                           Diagnostics &diagnostics) {
  StringRef written = text.slice(opener.begin, opener.end);
  diagnostics
      .report(Code::Truncated, opener, "the input ends before this " + quote(written) + " does")
      .withHelp("if the reply was cut off, send the whole turn again; else add " + closer);
}

} // namespace dialc
