// A text that takes an edit at a line and a character in logarithmic time, however long its lines.
#pragma once

#include "Lsp/Positions.h"

#include <memory>
#include <random>
#include <string>

namespace dialc::lsp {

/// A treap of short pieces. No piece ends inside a character, or between a CR and its LF.
class Rope {
public:
  explicit Rope(PositionEncoding encoding) : encoding(encoding) {}

  /// `offsetOf` says what a position means. `text` must be UTF-8.
  void replace(TextPosition start, TextPosition end, StringRef text);
  std::string text() const;

private:
  struct Node;
  using Tree = std::unique_ptr<Node>;
  struct Node {
    std::string piece;
    /// Where the piece would end, and where the whole subtree would, if each stood alone.
    TextPosition pieceEnd, treeEnd;
    uint32_t priority;
    Tree left, right;
  };
  using PieceTest = function_ref<bool(TextPosition start, TextPosition end)>;

  static TextPosition endOf(const Tree &tree) { return tree ? tree->treeEnd : TextPosition(); }
  static Tree measured(Tree tree);
  static Tree join(Tree left, Tree right);
  /// Removes and returns the leading pieces that pass the test. `tree` starts at `origin`.
  static Tree takeWhile(Tree &tree, TextPosition origin, PieceTest test);
  static void appendTo(std::string &text, const Tree &tree);
  Tree treeOf(StringRef text);

  PositionEncoding encoding;
  std::minstd_rand priorities;
  Tree root;
};

} // namespace dialc::lsp
