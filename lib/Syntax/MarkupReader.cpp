#include "Syntax/MarkupReader.h"

#include "Basic/Text.h"
#include "Syntax/ElementReader.h"

namespace dialc {
namespace {

bool isThinking(const TagHead &head) {
  return head.name.equals_insensitive("think") || head.name.equals_insensitive("thinking");
}

/// Reads the prose around the elements.
class ProseReader {
public:
  ProseReader(StringRef source, Range window, bool sawThinking, Diagnostics &diagnostics)
      : text(source.take_front(window.end)), diagnostics(diagnostics),
        tree(source, window, window.size() / bytesPerItem + 16), scanner(text), code(text),
        elements(text, tree, diagnostics), firstDiagnostic(diagnostics.size()), at(window.begin),
        sawThinking(sawThinking) {}

  /// Until a thinking block has been seen, stops at a broken element that holds the end of one, and
  /// returns the offset after that; otherwise returns npos.
  size_t read() {
    for (size_t bracket = text.find('<', at); bracket != npos; bracket = text.find('<', at)) {
      if (size_t end = code.spanOver(at, bracket); end != npos) {
        at = end;
        continue;
      }
      at = bracket + 1;
      TagHead head = scanner.headAt(bracket);
      if (!head || head.closes || !opensElement(head)) {
        readProse(head);
        continue;
      }
      const Item &element = tree[elements.read(head)];
      at = element.range.end;
      sawElement = true;
      tree[Tree::rootIndex].hasSyntaxError |= element.hasSyntaxError;
      if (element.hasSyntaxError && !sawThinking)
        if (size_t end = thinkingEnd(element.range.begin, at, "");
            end != npos && endsDraft(element, end))
          return end;
    }
    return npos;
  }

  Tree finish() {
    tree.close(Tree::rootIndex, text.size());
    return std::move(tree);
  }

  void forgetDiagnostics() { diagnostics.resize(firstDiagnostic); }

private:
  /// Few files have more items, and room that is reserved and not used costs nothing.
  static constexpr size_t bytesPerItem = 24;

  /// Whether the `</think>` before `end` left an element unfinished, and a new turn follows it.
  bool endsDraft(const Item &outermost, size_t end) const {
    const Item *innermost = &outermost;
    for (const Item &item : outermost.descendants())
      if (item.tag != Tag::Text && item.range.contains({end, end}))
        innermost = &item;
    return innermost->boundsGuessed && !text.substr(end).startswith(">`") &&
           text.find("<dial", end) != npos;
  }

  bool startsLine(size_t offset) const {
    StringRef before = text.take_front(offset).rtrim(" \t");
    return before.empty() || isLineEnd(before.back()) || before.back() == '>';
  }

  bool opensElement(const TagHead &head) {
    if (!sawElement && (head.tag == Tag::Wuce || head.tag == Tag::WuceStep) &&
        startsLine(head.begin))
      tree.language = Language::Wuce;
    return tree.language == Language::Wuce || head.tag == Tag::Dial || isAct(head.tag);
  }

  /// Deals with a `<` that opens no element.
  void readProse(const TagHead &head) {
    StringRef rest = text.substr(head.begin);
    if (isThinking(head))
      readThinking(head);
    else if (head && head.closes && opensElement(head))
      reportStrayEndTag(head, diagnostics);
    else if (rest.startswith("<!--"))
      readComment(head.begin);
    else if (rest.startswith("<!DOCTYPE"))
      sawDoctype = true;
    else if (sawDoctype && rest.startswith("<!ENTITY"))
      readEntityDeclaration(head.begin);
    else if (isCutTag(head))
      diagnostics.report(Code::Truncated, {head.begin, text.size()}, "the input ends inside a tag")
          .withHelp("the reply was cut off; send the whole turn again");
  }

  bool isCutTag(const TagHead &head) const {
    if (head.begin + 1 == text.size())
      return startsLine(head.begin);
    return head && head.nameRange().end == text.size() &&
           (head.isDial() || StringRef("dial").startswith_insensitive(head.name));
  }

  void readThinking(const TagHead &head) {
    bool isFirst = !std::exchange(sawThinking, true);
    if (head.closes && !isFirst)
      return;
    if (head.closes) {
      // The block began with the file, so all that was read so far was a draft.
      forgetDiagnostics();
      tree = Tree(tree.source, tree.root().range);
      sawElement = false;
      return;
    }
    if (text.substr(skipBlanks(text, head.nameRange().end)).startswith("/>"))
      return;
    at = thinkingEnd(at, text.size(), head.name);
    if (at == npos)
      reportUnclosedSection(text, {head.begin, head.nameRange().end}, diagnostics);
  }

  /// The offset after the name of the next end tag called `name`, or of either thinking block.
  size_t thinkingEnd(size_t from, size_t to, StringRef name) const {
    StringRef bounded = text.take_front(to);
    for (size_t next = bounded.find("</", from); next != npos; next = bounded.find("</", next + 1))
      if (TagHead head = scanner.headAt(next);
          name.empty() ? isThinking(head) : head.name.equals_insensitive(name))
        return head.nameRange().end;
    return npos;
  }

  void readComment(size_t begin) {
    at = scanner.commentEnd(begin);
    if (at == npos)
      reportUnclosedSection(text, {begin, begin + StringRef("<!--").size()}, diagnostics);
    else
      tree.addComment({begin, at});
  }

  void readEntityDeclaration(size_t begin) {
    diagnostics
        .report(Code::Syntax, {begin, begin + StringRef("<!ENTITY").size()},
                "DIAL has no declared entities")
        .withHelp("remove the DOCTYPE, and write each entity's text where it is used");
    sawDoctype = false;
  }

  StringRef text;
  Diagnostics &diagnostics;
  Tree tree;
  TagScanner scanner;
  CodeSpans code;
  ElementReader elements;
  size_t firstDiagnostic;
  size_t at;
  bool sawElement = false;
  bool sawDoctype = false;
  bool sawThinking;
};

} // namespace

Tree readMarkup(StringRef source, Range window, Diagnostics &diagnostics) {
  ProseReader reader(source, window, /*sawThinking=*/false, diagnostics);
  size_t afterThinking = reader.read();
  if (afterThinking == npos)
    return reader.finish();
  // An unfinished draft hid the `</think>` of a block that began with the file.
  reader.forgetDiagnostics();
  ProseReader rest(source, {afterThinking, window.end}, /*sawThinking=*/true, diagnostics);
  rest.read();
  return rest.finish();
}

} // namespace dialc
