// The parts of an element's text in which a tag is no markup: code, CDATA and comments.
#include "Syntax/ElementReader.h"

#include "Basic/Text.h"

namespace dialc {

/// Deals with a `<` that starts no tag.
bool ElementReader::readSection() {
  StringRef rest = text.substr(at);
  bool isCData = startsWith(rest, cdataOpener);
  if (!isCData && !startsWith(rest, commentOpener)) {
    if (!scanner.isComplete() && (startsWith(cdataOpener, rest) || startsWith(commentOpener, rest)))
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
  if (std::exchange(codeBegin, textBegin) != textBegin)
    code.restart(textBegin, top.head.tag);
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
             range, skipBlanks(text, contentBegin));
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
  while (startsWith(text.substr(from), commentOpener)) {
    size_t closer = text.find(commentCloser, from + commentOpener.size());
    from = closer == npos ? text.size() : skipBlanks(text, closer + commentCloser.size());
  }
  TagHead next = startsWith(text.substr(from), "<") ? scanner.headAt(from) : TagHead();
  if (next.isUnsettled || (!scanner.isComplete() && startsWith(commentOpener, text.substr(from)))) {
    waitToReread();
    return Answer::Unsettled;
  }
  StringRef before = text.slice(textBegin, opener);
  bool ends = next && (next.isDial() || next.tag == Tag::Step) &&
              !endsInQuotes(before.substr(before.find_last_of("\r\n") + 1));
  (ends ? commentsEndTextUntil : commentsAreTextUntil) = from;
  return answerOf(ends);
}

} // namespace dialc
