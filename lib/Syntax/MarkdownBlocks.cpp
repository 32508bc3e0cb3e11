#include "Syntax/MarkdownBlocks.h"

#include "Basic/Text.h"

#include <cmark.h>

#include <memory>
#include <optional>

namespace dialc {
namespace {

class Lines {
public:
  explicit Lines(StringRef text) : text(text) {
    for (size_t at = 0; at < text.size(); ++at)
      if (text[at] == '\n' || (text[at] == '\r' && !startsWith(text.substr(at), "\r\n")))
        begins.push_back(at + 1);
  }

  /// Lines count from 1, and `limit` is not among them.
  Range range(size_t first, size_t limit) const { return {begin(first), begin(limit)}; }
  StringRef operator[](size_t line) const { return text.slice(begin(line), begin(line + 1)); }

private:
  size_t begin(size_t line) const { return line <= begins.size() ? begins[line - 1] : text.size(); }

  StringRef text;
  std::vector<uint32_t> begins = {0};
};

/// cmark also parses inline text, in quadratic time for some runs of brackets. No block that is
/// wanted here depends on them, save for the `<` that starts HTML.
std::string withoutInlineBrackets(StringRef markdown) {
  static constexpr ByteSet margin(" \t>-*+0123456789.)");
  std::string text = markdown.str();
  bool inMargin = true;
  for (size_t at = 0; at < text.size(); ++at) {
    char byte = text[at];
    if (byte == '[' || (byte == '<' && !inMargin && !startsWith(markdown.substr(at), "</")))
      text[at] = 'x';
    inMargin = isLineEnd(byte) || (inMargin && margin.has(byte));
  }
  return text;
}

/// Nothing for indented code, which cmark gives the same type of node.
std::optional<MarkdownBlock> fenceOf(cmark_node *code, const Lines &lines) {
  size_t first = cmark_node_get_start_line(code);
  StringRef content = cmark_node_get_literal(code);
  StringRef info = cmark_node_get_fence_info(code);
  StringRef opener = trimBlanks(lines[first].substr(lines[first].find_first_of("`~")));
  StringRef fence = opener.take_while([&](char c) { return c == opener.front(); });
  // Indented code holds its own first line, while a fence would end at a copy of its opener.
  if (info.empty() && (fence.size() < 3 || fence != opener ||
                       (cmark_node_get_start_column(code) > 1 &&
                        endsWith(trimBlanks(content.split('\n').first), fence) &&
                        endsWith(trimBlanks(lines[first]), trimBlanks(content.split('\n').first)))))
    return std::nullopt;
  size_t limit = first + 1 + content.count('\n');
  bool isClosed = startsWith(trimBlanks(lines[limit]), fence) &&
                  static_cast<size_t>(cmark_node_get_end_line(code)) >= limit;
  return MarkdownBlock{lines.range(first, isClosed ? limit + 1 : limit), fence, info.str(),
                       lines.range(first + 1, limit)};
}

} // namespace

std::vector<MarkdownBlock> findFencesAndQuotations(StringRef markdown) {
  std::string text = withoutInlineBrackets(markdown);
  std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(
      cmark_parse_document(text.data(), text.size(), CMARK_OPT_DEFAULT), cmark_node_free);
  std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(document.get()),
                                                               cmark_iter_free);
  Lines lines(markdown);
  std::vector<MarkdownBlock> blocks;
  while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
    cmark_node *node = cmark_iter_get_node(walk.get());
    if (cmark_node_get_type(node) == CMARK_NODE_BLOCK_QUOTE) {
      blocks.push_back(
          {lines.range(cmark_node_get_start_line(node), cmark_node_get_end_line(node) + 1)});
      cmark_iter_reset(walk.get(), node, CMARK_EVENT_EXIT);
    } else if (cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK) {
      if (std::optional<MarkdownBlock> fence = fenceOf(node, lines))
        blocks.push_back(std::move(*fence));
    }
  }
  return blocks;
}

} // namespace dialc
