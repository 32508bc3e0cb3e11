#include "Syntax/Markdown.h"

#include "Basic/Text.h"
#include "Syntax/ElementReader.h"

namespace dialc {
namespace {

/// Code in another language may mention DIAL in its strings, and is not markup.
bool holdsMarkup(StringRef info, StringRef content) {
  static constexpr StringRef languages[] = {"",     "xml", "dial",      "wuce",     "html",
                                            "text", "txt", "plaintext", "markdown", "md"};
  return !info.contains("no-check") &&
         (llvm::is_contained(languages, info.take_until(isBlank).lower()) ||
          trimBlanks(content).startswith("<"));
}

class ExampleFinder {
public:
  explicit ExampleFinder(StringRef text)
      : text(text), scratch(text, {}), scanner(text), code(text), elements(text, scratch, ignored) {
  }

  std::vector<Range> find() {
    while (at < text.size())
      readLine();
    return std::move(examples);
  }

private:
  size_t lineEnd(size_t from) const {
    return std::min(text.find_first_of("\r\n", from), text.size());
  }

  void readLine() {
    at = skipBlanks(text, at);
    size_t first = at;
    size_t end = lineEnd(at);
    StringRef line = text.slice(at, end);
    // A fence may be the first thing in an item of a list.
    StringRef item = line.ltrim("-*+0123456789.) ");
    StringRef fence = item.take_while([&](char c) { return c == item.front(); });
    if ((fence.startswith("```") && !item.drop_front(fence.size()).contains('`')) ||
        fence.startswith("~~~"))
      return readFence(fence, trimBlanks(item.drop_front(fence.size())), first, end);
    // In a quotation every line starts with `>`, which would be taken for the example's own text.
    while (!line.startswith(">") && at < end) {
      size_t bracket = text.take_front(end).find('<', at);
      if (bracket == npos)
        break;
      size_t spanEnd = code.spanOver(at, bracket);
      at = spanEnd != npos ? spanEnd : readMarkup(bracket, bracket == first);
    }
    at = std::max(at, end);
  }

  void readFence(StringRef fence, StringRef info, size_t begin, size_t contentBegin) {
    size_t contentEnd = text.size();
    for (at = skipBlanks(text, contentBegin); at < text.size() && contentEnd == text.size();) {
      StringRef line = text.slice(at, lineEnd(at));
      if (line.startswith(fence) && isAllBlank(line.ltrim(fence.front())))
        contentEnd = at;
      at = skipBlanks(text, at + line.size());
    }
    if (holdsMarkup(info, text.slice(contentBegin, contentEnd)))
      examples.emplace_back(withComments(begin), contentEnd);
    lastWasAct = false;
  }

  /// Returns the offset after it.
  size_t readMarkup(size_t begin, bool startsLine) {
    if (size_t end = text.substr(begin).startswith("<!--") ? scanner.commentEnd(begin) : npos;
        end != npos) {
      comments = {withComments(begin), end};
      return end;
    }
    TagHead head = scanner.headAt(begin);
    if (!head || head.closes || !(head.tag == Tag::Dial || isAct(head.tag)) ||
        (!startsLine && isMention(head)))
      return begin + 1;
    size_t end = scratch[elements.read(head)].range.end;
    begin = withComments(begin);
    bool continues =
        lastWasAct && isAct(head.tag) && skipBlanks(text, examples.back().end) == begin;
    if (continues)
      examples.back().end = end;
    else
      examples.emplace_back(begin, end);
    lastWasAct = isAct(head.tag);
    return end;
  }

  /// "Put acts between <dial> and </dial>": no act follows the envelope's tag. For an act: the tag
  /// is not closed before it opens again.
  bool isMention(const TagHead &head) {
    if (head.tag != Tag::Dial)
      return scanner.findEndTag(head.tag, head.begin) >=
             scanner.findStartTag(head.tag, head.begin + 1);
    size_t next = text.find('<', head.begin + 1);
    return next == npos || !text.take_front(next).rtrim().endswith(">") ||
           !isAct(scanner.headAt(next).tag);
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
  size_t at = 0;
  bool lastWasAct = false;
};

} // namespace

std::vector<Range> findExamples(StringRef markdown) { return ExampleFinder(markdown).find(); }

} // namespace dialc
