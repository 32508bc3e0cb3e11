#include "Syntax/Markdown.h"

#include "Basic/Text.h"
#include "Syntax/ElementReader.h"
#include "Syntax/MarkdownBlocks.h"
#include "Syntax/Mentions.h"
#include "Syntax/StartTag.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// Code in another language may mention DIAL in its strings, and is not markup.
bool holdsMarkup(StringRef info, StringRef content) {
  static constexpr StringRef languages[] = {"",     "xml", "dial",      "wuce",     "html",
                                            "text", "txt", "plaintext", "markdown", "md"};
  return !info.contains("no-check") && content.contains('<') &&
         (llvm::is_contained(languages, info.take_until(isBlank).lower()) ||
          startsWith(trimBlanks(content), "<"));
}

/// Searches the file's prose, or the inside of one fence.
class ExampleFinder {
public:
  ExampleFinder(StringRef markdown, Range window)
      : text(markdown.take_front(window.end)), scratch(text, {}), scanner(text), code(scanner),
        elements(scanner, scratch, ignored), at(window.begin) {
    code.restart(at);
  }

  std::vector<Range> find(ArrayRef<MarkdownBlock> blocks) {
    for (const MarkdownBlock &block : blocks) {
      readProse(block.range.begin);
      // A block that starts inside an element or a comment belongs to that.
      if (at > block.range.begin)
        continue;
      if (!block.fence.empty() &&
          holdsMarkup(block.info, text.slice(block.content.begin, block.content.end)))
        readFence(block);
      lastWasAct = false;
      code.restart(at = block.range.end);
    }
    readProse(text.size());
    return std::move(examples);
  }

private:
  void readProse(size_t end) {
    StringRef prose = text.take_front(end);
    for (size_t bracket = prose.find('<', at); bracket != npos; bracket = prose.find('<', at))
      at = code.coverOf(bracket) == Cover::Span ? std::min(code.spanEnd(), end)
                                                : readMarkup(bracket);
  }

  /// A fence is one example, unless it explains tags. Then only what it has besides is.
  void readFence(const MarkdownBlock &fence) {
    ExampleFinder inner(text, fence.content);
    std::vector<Range> parts = inner.find({});
    size_t opener = skipBlanks(text, fence.range.begin);
    if (inner.sawMention)
      llvm::append_range(examples, parts);
    else
      examples.emplace_back(withComments(opener) < opener ? comments.begin : fence.content.begin,
                            fence.content.end);
  }

  /// Returns the offset after it.
  size_t readMarkup(size_t begin) {
    if (size_t end = startsWith(text.substr(begin), "<!--") ? scanner.commentEnd(begin) : npos;
        end != npos) {
      comments = {withComments(begin), end};
      code.restart(end);
      return end;
    }
    TagHead head = scanner.headAt(begin);
    if (head.closes || !(head.tag == Tag::Dial || isAct(head.tag) || isMisspeltAct(head, text)))
      return begin + 1;
    if (head.tag == Tag::Dial ? isMentionedEnvelope(head) : isMentionedAct(head)) {
      sawMention = true;
      return begin + 1;
    }
    size_t index = elements.start(head);
    elements.read();
    size_t end = scratch[index].range.end;
    begin = withComments(begin);
    bool isAnAct = head.tag != Tag::Dial;
    if (std::exchange(lastWasAct, isAnAct) && isAnAct &&
        skipBlanks(text, examples.back().end) == begin)
      examples.back().end = end;
    else
      examples.emplace_back(begin, end);
    code.restart(end);
    return end;
  }

  /// "Put acts between <dial> and </dial>", or the head of a legend.
  bool isMentionedEnvelope(const TagHead &head) {
    StartTag tag = readStartTag(text, head, scratch, ignored);
    bool isClosed = elementEnd(head, tag) != npos;
    size_t next = skipBlanks(text, tag.end);
    TagHead first = startsWith(text.substr(next), "<") ? scanner.headAt(next) : TagHead();
    if (!isAct(first.tag) || first.closes)
      return followsWords(head.begin) || isExplained(tag.end) || !isClosed;
    StartTag firstTag = readStartTag(text, first, scratch, ignored);
    return (followsWords(head.begin) && !isClosed) ||
           (elementEnd(first, firstTag) == npos && isExplained(firstTag.end));
  }

  /// An act is an example if it has its lines to itself, or follows a label such as "Agent:".
  bool isMentionedAct(const TagHead &head) {
    if (followsWords(head.begin))
      return true;
    StartTag tag = readStartTag(text, head, scratch, ignored);
    if (size_t end = elementEnd(head, tag); end != npos)
      return hasWordsAt(end);
    // What is never closed is a faulty example if content follows, and else one of a list of tags.
    StringRef after = text.substr(skipBlanks(text, tag.end));
    bool isListed =
        after.empty() || startsWith(after, "-") ||
        (startsWith(after, "<") && isAct(scanner.headAt(text.size() - after.size()).tag));
    return !startsLineOrFollowsTag(text, head.begin) || isExplained(tag.end) ||
           (tag.attributes.empty() && (isListed || head.tag == Tag::Unknown));
  }

  /// The offset after the element; npos if it is not closed before its like opens.
  size_t elementEnd(const TagHead &head, const StartTag &tag) {
    if (tag.selfClosing)
      return tag.end;
    size_t end = npos;
    if (head.tag == Tag::Unknown) {
      size_t next = text.find('<', tag.end);
      end = next != npos && scanner.headAt(next).closes ? next : npos;
    } else if (end = scanner.findEndTag(head.tag, head.begin);
               scanner.findStartTag(head.tag, head.begin + 1) < end) {
      end = npos;
    }
    return end == npos ? npos
                       : std::min<size_t>(scanner.headAt(end).nameRange().end + 1, text.size());
  }

  bool followsWords(size_t offset) const {
    StringRef before = text.take_front(offset).rtrim(" \t");
    return !before.empty() &&
           (llvm::isAlnum(before.back()) || before.back() == ',' || !llvm::isASCII(before.back()));
  }

  bool hasWordsAt(size_t offset) const {
    StringRef rest = text.substr(offset).ltrim(" \t");
    return !rest.empty() && !isLineEnd(rest[0]) && rest[0] != '<' && rest[0] != '|';
  }

  /// Whether words follow on the line, set off from the tag as in a legend.
  bool isExplained(size_t tagEnd) const {
    return hasWordsAt(tagEnd) && (isBlank(text[tagEnd]) || StringRef(":,/").contains(text[tagEnd]));
  }

  size_t withComments(size_t begin) const {
    return comments.size() > 0 && skipBlanks(text, comments.end) == begin ? comments.begin : begin;
  }

  StringRef text;
  /// Elements are read here only to learn where they end.
  Tree scratch;
  Diagnostics ignored;
  TagScanner scanner;
  CodeSpans code;
  ElementReader elements;
  std::vector<Range> examples;
  /// The latest run of comments.
  Range comments;
  size_t at;
  bool lastWasAct = false;
  bool sawMention = false;
};

} // namespace

std::vector<Range> findExamples(StringRef markdown) {
  return ExampleFinder(markdown, {0, markdown.size()}).find(findFencesAndQuotations(markdown));
}

} // namespace dialc
