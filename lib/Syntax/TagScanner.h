// Recognises tags, and looks ahead for closers.
#pragma once

#include "Syntax/Tree.h"

#include <array>

namespace dialc {

/// The start of a tag: `<name` or `</name`, before a blank, `>`, `/`, `<` or the end of the input.
struct TagHead {
  size_t begin = 0;
  /// Empty if what is at `begin` is no tag.
  StringRef name;
  Tag tag = Tag::Unknown;
  bool closes = false;

  explicit operator bool() const { return !name.empty(); }
  Range nameRange() const {
    size_t nameBegin = begin + (closes ? 2 : 1);
    return {nameBegin, nameBegin + name.size()};
  }
  /// `dial` or `dial-*`, in any letter case.
  bool isDial() const;
  /// "<name>" or "</name>", for a message.
  std::string spelling() const;
};

/// The offset after the XML name at `at`, which is `at` itself if none starts there.
size_t skipName(StringRef text, size_t at);

/// Offsets must be asked in rising order. Each search is remembered, so the cost is linear.
class TagScanner {
public:
  explicit TagScanner(StringRef text) : text(text) {}

  /// What stands at a `<`.
  TagHead headAt(size_t at) const;
  /// The offset of the next end tag of a known element, or npos.
  size_t findEndTag(Tag tag, size_t from) { return find(tag, true, from); }
  size_t findStartTag(Tag tag, size_t from) { return find(tag, false, from); }
  /// The offset after the comment that opens at `at`, or npos.
  size_t commentEnd(size_t at);

private:
  size_t find(Tag tag, bool closes, size_t from);

  StringRef text;
  std::array<size_t, knownTagCount> nextStartTag{}, nextEndTag{};
  size_t nextCommentCloser = 0;
};

} // namespace dialc
