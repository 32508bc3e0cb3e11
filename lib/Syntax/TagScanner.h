// Recognises tags, and looks ahead for closers, in a text that may still grow.
#pragma once

#include "Basic/Scan.h"
#include "Syntax/Tree.h"

#include <array>

namespace dialc {

constexpr StringRef commentOpener = "<!--";
constexpr StringRef commentCloser = "-->";
constexpr StringRef cdataOpener = "<![CDATA[";
constexpr StringRef cdataCloser = "]]>";

/// What a search gives in place of npos while more text may come. It is above every offset.
constexpr size_t unsettled = npos - 1;

/// The answer to a question about a text that may still grow.
enum class Answer : uint8_t { No, Yes, Unsettled };
inline Answer answerOf(bool yes) { return yes ? Answer::Yes : Answer::No; }

/// The start of a tag: `<name` or `</name`, before a blank, `>`, `/`, `<` or the end of the input.
struct TagHead {
  size_t begin = 0;
  /// Empty if what is at `begin` is no tag.
  StringRef name;
  Tag tag = Tag::Unknown;
  bool closes = false;
  /// The text so far ends too soon to tell.
  bool isUnsettled = false;

  explicit operator bool() const { return !name.empty(); }
  Range nameRange() const {
    size_t nameBegin = begin + (closes ? 2 : 1);
    return {nameBegin, nameBegin + name.size()};
  }
  /// `dial` or `dial-*`, in any letter case.
  bool isDial() const;
  /// "<name>" or "</name>", for a message.
  std::string spelling() const;
  std::string endTag() const { return "</" + spelling().substr(closes ? 2 : 1); }
  /// Letter case aside.
  bool hasNameOf(const TagHead &other) const {
    return tag == other.tag && (tag != Tag::Unknown || name.equals_insensitive(other.name));
  }
};

[[gnu::always_inline]] inline size_t skipAsciiName(StringRef text, size_t at) {
  return findByte(text, at, [](auto byte) {
    return !(((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') ||
             (byte >= '-' && byte <= ':' && byte != '/') || byte == '_');
  });
}

/// The rest of a name, from a character that is not ASCII.
size_t skipWideName(StringRef text, size_t at);

/// The offset after the XML name at `at`, which is `at` itself if none starts there.
[[gnu::always_inline]] inline size_t skipName(StringRef text, size_t at) {
  // A digit, `-` or `.` may only go on with a name.
  if (at >= text.size() || (text[at] >= '-' && text[at] <= '9'))
    return at;
  at = skipAsciiName(text, at);
  return at < text.size() && (text[at] & 0x80) != 0 ? skipWideName(text, at) : at;
}

/// Each search goes on where the last of its kind stopped, so the cost is linear. Offsets must
/// therefore be asked in rising order.
class TagScanner {
public:
  explicit TagScanner(StringRef text, bool complete = true) : known(text), complete(complete) {}

  /// `longer` starts with the text so far, and ends in a whole character.
  void extend(StringRef longer, bool nowComplete) {
    assert(!complete && longer.size() >= known.size());
    known = longer;
    complete = nowComplete;
  }

  StringRef text() const { return known; }
  bool isComplete() const { return complete; }
  /// Whether the byte at `offset` has yet to come.
  bool awaits(size_t offset) const { return offset >= known.size() && !complete; }
  size_t notFound() const { return complete ? npos : unsettled; }

  /// What stands at a `<`.
  TagHead headAt(size_t at) const;
  /// The offset of the next end tag of a known element.
  size_t findEndTag(Tag tag, size_t from) { return find(tag, true, from); }
  size_t findStartTag(Tag tag, size_t from) { return find(tag, false, from); }
  /// The offset after the comment that opens at `at`.
  size_t commentEnd(size_t at) {
    return endOf(commentCloser, at + commentOpener.size(), commentCursor);
  }
  /// The offset after the CDATA section that opens at `at`.
  size_t cdataEnd(size_t at) { return endOf(cdataCloser, at + cdataOpener.size(), cdataCursor); }

private:
  size_t find(Tag tag, bool closes, size_t from);
  size_t endOf(StringRef closer, size_t from, size_t &cursor) const;

  StringRef known;
  bool complete;
  std::array<uint32_t, knownTagCount> startTagCursors{}, endTagCursors{};
  size_t commentCursor = 0;
  size_t cdataCursor = 0;
};

} // namespace dialc
