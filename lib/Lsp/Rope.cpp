#include "Lsp/Rope.h"

#include "Basic/Text.h"

namespace dialc::lsp {
namespace {

constexpr size_t pieceBytes = 256;

/// The position that lies `distance` after `origin`.
TextPosition operator+(TextPosition origin, TextPosition distance) {
  return {origin.line + distance.line,
          distance.character + (distance.line == 0 ? origin.character : 0)};
}

TextPosition operator-(TextPosition position, TextPosition origin) {
  return {position.line - origin.line,
          position.character - (position.line == origin.line ? origin.character : 0)};
}

} // namespace

Rope::Tree Rope::measured(Tree tree) {
  tree->treeEnd = endOf(tree->left) + tree->pieceEnd + endOf(tree->right);
  return tree;
}

Rope::Tree Rope::join(Tree left, Tree right) {
  if (!left || !right)
    return std::move(left ? left : right);
  if (left->priority > right->priority) {
    left->right = join(std::move(left->right), std::move(right));
    return measured(std::move(left));
  }
  right->left = join(std::move(left), std::move(right->left));
  return measured(std::move(right));
}

Rope::Tree Rope::takeWhile(Tree &tree, TextPosition origin, PieceTest test) {
  if (!tree)
    return nullptr;
  Tree node = std::move(tree);
  TextPosition start = origin + endOf(node->left), end = start + node->pieceEnd;
  if (test(start, end)) {
    tree = std::move(node->right);
    node->right = takeWhile(tree, end, test);
    return measured(std::move(node));
  }
  Tree taken = takeWhile(node->left, origin, test);
  tree = measured(std::move(node));
  return taken;
}

void Rope::appendTo(std::string &text, const Tree &tree) {
  if (!tree)
    return;
  appendTo(text, tree->left);
  text += tree->piece;
  appendTo(text, tree->right);
}

Rope::Tree Rope::treeOf(StringRef text) {
  Tree tree;
  while (!text.empty()) {
    size_t size = text.size() < 2 * pieceBytes ? text.size() : pieceBytes;
    while (size < text.size() &&
           (isContinuationByte(text[size]) || text.substr(size - 1, 2) == "\r\n"))
      ++size;
    auto node = std::make_unique<Node>();
    node->piece = text.take_front(size);
    node->pieceEnd = inEncoding(Locator(node->piece).locate(size), encoding);
    node->priority = priorities();
    tree = join(std::move(tree), measured(std::move(node)));
    text = text.drop_front(size);
  }
  return tree;
}

void Rope::replace(TextPosition start, TextPosition end, StringRef text) {
  assert(start <= end);
  Tree passed = takeWhile(root, {}, [&](auto, auto pieceEnd) { return pieceEnd < start; });
  TextPosition passedEnd = endOf(passed);
  Tree touched =
      takeWhile(root, passedEnd, [&](auto pieceStart, auto) { return pieceStart <= end; });
  // The piece in front is cut anew too, since it may end in the CR of an LF that the edit brings.
  Tree kept = takeWhile(passed, {}, [&](auto, auto pieceEnd) { return pieceEnd < passedEnd; });
  std::string window;
  appendTo(window, passed);
  appendTo(window, touched);
  size_t from = offsetOf(window, start - endOf(kept), encoding);
  window.replace(from, offsetOf(window, end - endOf(kept), encoding) - from, text.str());
  root = join(join(std::move(kept), treeOf(window)), std::move(root));
}

std::string Rope::text() const {
  std::string whole;
  appendTo(whole, root);
  return whole;
}

} // namespace dialc::lsp
