#include "Emit/Fmt.h"

#include "Basic/Text.h"
#include "Emit/Markup.h"
#include "Syntax/MarkdownBlocks.h"

namespace dialc {
namespace {

/// The first line end of the prose, which formatting leaves alone; or else of the elements.
StringRef lineEndOf(StringRef source, ArrayRef<const Item *> elements) {
  size_t first = source.find_first_of("\r\n");
  size_t at = first;
  for (const Item *element : elements)
    if (element->range.begin <= at && at < element->range.end)
      at = source.find_first_of("\r\n", element->range.end);
  at = at == npos ? first : at;
  return at == npos ? "\n" : source.substr(at, startsWith(source.substr(at), "\r\n") ? 2 : 1);
}

/// The indentation of an element that starts its line.
StringRef marginOf(const Item &element, StringRef source) {
  StringRef before = source.take_front(element.range.begin);
  StringRef rest = before.rtrim(" \t");
  return rest.empty() || isLineEnd(rest.back()) ? before.drop_front(rest.size()) : StringRef();
}

/// A `dial` element around the root's acts, the comments among them, and those right before them,
/// which may be meant for the first act. Nothing if prose parts the acts.
std::optional<Tree> wrapActs(const Item &root, const Item &lastAct, StringRef source) {
  const Item *first = nullptr;
  bool sawAct = false;
  size_t end = 0;
  for (const Item &child : root.children().begin()->siblingsThrough(lastAct)) {
    bool followsProse =
        !isAllBlank(source.slice(std::exchange(end, child.range.end), child.range.begin));
    if (followsProse && sawAct)
      return std::nullopt;
    first = followsProse || !first ? &child : first;
    sawAct |= isElement(child.tag);
  }
  Tree tree(source, root.range);
  size_t envelope = tree.openImplied(Tag::Dial, first->range.begin, {});
  tree.addCopies(first->siblingsThrough(lastAct));
  tree.close(envelope, end);
  tree.close(Tree::rootIndex, root.range.end);
  return tree;
}

/// Keeps the element where Markdown has it. Uses up the blocks that end before it.
void keepInPlace(MarkupStyle &style, const Item &element, StringRef source,
                 ArrayRef<MarkdownBlock> &blocks) {
  Range range = element.range;
  style.oneLine = llvm::none_of(source.slice(range.begin, range.end), isLineEnd);
  if (style.oneLine)
    return;
  auto indentationAt = [&](size_t offset) {
    StringRef before = source.take_front(offset);
    return before.substr(before.find_last_of("\r\n") + 1).take_while(isBlank);
  };
  style.margin = style.textMargin = indentationAt(range.begin);
  blocks = blocks.drop_while([&](const MarkdownBlock &b) { return b.range.end <= range.begin; });
  if (blocks.empty() || !blocks.front().content.contains(range))
    return;
  style.fence = blocks.front().fence;
  style.textMargin =
      style.margin.take_front(style.fence.data() - source.data() - blocks.front().range.begin);
}

} // namespace

bool stopsFormatting(const Diagnostic &diagnostic) {
  return makesUnreadable(diagnostic.code) || diagnostic.code == Code::NoDial ||
         diagnostic.code == Code::UnknownElement || diagnostic.code == Code::MisplacedElement;
}

std::string formatEnvelopes(const Compilation &compilation, function_ref<bool(StringRef)> canEncode,
                            Diagnostics &diagnostics) {
  StringRef source = compilation.source.text;
  bool isMarkdown = compilation.kind == InputKind::Markdown;
  std::vector<const Item *> elements;
  std::optional<Tree> wrapped;
  for (const Item *envelope : compilation.envelopes) {
    if (envelope->tag != Tag::Document) {
      elements.push_back(envelope);
      continue;
    }
    for (const Item &child : envelope->children())
      if (isElement(child.tag))
        elements.push_back(&child);
    if (!isMarkdown && elements.size() > 1 && isAct(elements.front()->tag))
      wrapped = wrapActs(*envelope, *elements.back(), source);
  }
  if (wrapped)
    elements = {wrapped->root().firstChild(Tag::Dial)};
  std::vector<MarkdownBlock> allBlocks;
  if (isMarkdown)
    allBlocks = findFencesAndQuotations(source);
  ArrayRef<MarkdownBlock> blocks = allBlocks;

  std::string out;
  out.reserve(source.size() + source.size() / 4);
  size_t copied = 0;
  StringRef lineEnd = lineEndOf(source, elements);
  for (const Item *element : elements) {
    StringRef prose = source.slice(std::exchange(copied, element->range.end), element->range.begin);
    out += prose;
    MarkupStyle style{lineEnd, marginOf(*element, source), canEncode};
    if (isMarkdown)
      keepInPlace(style, *element, source, blocks);
    // A stray backtick before the element could pair with one that now shares its line.
    if (!style.oneLine && prose.substr(prose.find_last_of("\r\n") + 1).contains('`'))
      out.append(lineEnd).append(style.margin);
    writeMarkup(out, *element, source, style, diagnostics);
  }
  return std::move(out.append(source.substr(copied)));
}

} // namespace dialc
