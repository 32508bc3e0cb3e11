// Turns the pieces of an element's text into its value, piece by piece.
#pragma once

#include "Syntax/Tree.h"

#include <optional>
#include <string>

namespace dialc {

/// Decodes references, makes each line end LF, and drops the blank space at both ends. If the text
/// starts on a new line, each line loses the indentation that it shares with the lines before it.
/// Blank space is held back until text follows, so what has been appended never changes.
class TextLayout {
public:
  TextLayout() = default;
  /// No line loses more than `margin`.
  explicit TextLayout(std::string margin) : margin(std::move(margin)) {}

  /// A piece may come in parts, if no cut splits a reference or a CRLF.
  void add(Tag tag, StringRef written, std::string &out);
  /// A child element stands here, and parts the words on its two sides.
  void addChild() { parted = true; }

  /// The indentation that all lines share, if an earlier line has lost more than that.
  std::optional<std::string> narrowedMargin() const { return narrowed ? margin : std::nullopt; }

private:
  void addWritten(StringRef run, std::string &out);
  void addLines(StringRef lines, std::string &out);
  void addWords(StringRef words, std::string &out);
  void flushLineEnds(std::string &out);

  std::string blanks;
  /// Set if the text starts on a new line.
  std::optional<std::string> margin;
  bool started = false;
  bool parted = false;
  bool narrowed = false;
};

/// Whether the element's text is shown as it arrives, and so cannot wait for its later lines.
inline bool isShownAsItArrives(Tag tag) { return tag == Tag::Inform || tag == Tag::Acknowledge; }

} // namespace dialc
