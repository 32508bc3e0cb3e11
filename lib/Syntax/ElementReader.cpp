#include "Syntax/ElementReader.h"

#include "Basic/Scan.h"
#include "Basic/Text.h"
#include "Syntax/Escapes.h"
#include "Syntax/StartTag.h"

namespace dialc {
namespace {

/// Valid DIAL nests four deep. Past this, an element is taken to be unclosed, which bounds every
/// walk of the stack and every recursion over the tree.
constexpr size_t maxDepth = 32;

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
  nonBlank = skipBlanks(text, nonBlank);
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
  at = std::max(at, nonBlank);
  if (at < text.size() && text[at] != '<')
    at = findAnyOf<'<'>(text, at);
  if (at == text.size()) {
    if (scanner.isComplete())
      endInput();
    return scanner.isComplete();
  }
  // Nearly half of all tags are the end tag that is due.
  StringRef due = stack.back().head.name;
  if (size_t end = at + 2 + due.size(); end < text.size() && text[at + 1] == '/' &&
                                        text[end] == '>' &&
                                        isSameName({text.data() + at + 2, due.size()}, due)) {
    addText(at, Next::End);
    closeTop(end + 1);
    return true;
  }
  TagHead head = scanner.headAt(at);
  return !head.isUnsettled && (head ? readTag(head) : readSection());
}

bool ElementReader::readTag(const TagHead &head) {
  if (head.closes && head.hasNameOf(stack.back().head))
    return readEndTag(head);
  if (Answer markup = isMarkup(head); markup != Answer::Yes) {
    at += markup == Answer::No ? 1 : 0;
    return markup == Answer::No;
  }
  if (Answer quoted = nonBlank < at ? skipQuoted(head.tag) : Answer::No; quoted != Answer::No)
    return quoted == Answer::Yes;
  if (stack.back().mode == Mode::Command && (head.tag != Tag::Payload || head.closes))
    return readTagInCommand(head);
  return head.closes ? readEndTag(head) : openElement(head);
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
  bool closesParent = stack.size() > 1 && head.hasNameOf(stack.end()[-2].head);
  if (end == npos || (closesParent && scanner.findStartTag(Tag::Payload, head.begin) < end))
    return Answer::Yes;
  return end == unsettled ? Answer::Unsettled : Answer::No;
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
  auto matches = [&](const Open &open) { return head.hasNameOf(open.head); };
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
    readUnmatchedEndTag(head, next.closes && next.hasNameOf(stack.back().head));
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

void ElementReader::addText(size_t end, Next next) {
  Mode mode = stack.back().mode;
  bool onlyLayout = mode == Mode::Envelope || mode == Mode::Block ||
                    (afterChild && next != Next::MoreText) ||
                    (next == Next::Child && !stack.back().hasText);
  if (textBegin < end && (nonBlank < end || !onlyLayout))
    addContent(Tag::Text, {textBegin, end}, {textBegin, end}, nonBlank);
  textBegin = nonBlank = end;
  afterChild = false;
}

void ElementReader::addContent(Tag tag, Range contentRange, Range range, size_t firstNonBlank) {
  StringRef content(text.data() + contentRange.begin, contentRange.size());
  tree.addLeaf(tag, content, range);
  if (listener)
    listener->content(tag, contentRange, contentRange.end == text.size());
  Open &top = stack.back();
  size_t first = firstNonBlank - contentRange.begin;
  if (first >= content.size())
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

} // namespace dialc
