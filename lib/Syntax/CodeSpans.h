// The Markdown of a reply inside which a tag is only text: code spans, fences and quotations.
#pragma once

#include "Syntax/TagScanner.h"

#include <map>
#include <optional>

namespace dialc {

enum class Cover : uint8_t { None, Span, Fence, Unsettled };

/// Follows one stretch of prose. Offsets are those of brackets, and must be asked in rising order.
/// A search goes on where it stopped, and a failed one is remembered, so the cost is linear.
///
/// Fences are read as models write them, which is looser than CommonMark: one may open at the end
/// of a sentence, and close at the end of a line.
class CodeSpans {
public:
  explicit CodeSpans(const TagScanner &scanner) : scanner(scanner) {}

  /// New prose starts at `from`. No span or fence reaches past the end tag of `parent`.
  void restart(size_t from, Tag parent = Tag::Document) {
    within = parent;
    fence.reset();
    skipTo(from);
  }

  /// Passes over what is not prose. A fence stays open.
  void skipTo(size_t offset) {
    begin = cursor = lineKnownUntil = offset;
    quoted = false;
  }

  Cover coverOf(size_t at);
  /// After Cover::Span: the offset after the span.
  size_t spanEnd() const { return cursor; }
  /// After Cover::Fence: the offset after its closer; npos if it has none.
  size_t fenceEnd();
  /// After Cover::Fence: whether it is a fence even with no closer. Tildes may be a rule under a
  /// heading, and backticks in a sentence may be just backticks.
  bool fenceNeedsNoCloser() const { return fence->mark == '`' && fence->startsLine; }
  /// After Cover::Fence: whether a word follows its opener, as none follows a closer.
  bool fenceHasLanguage() const;

  /// Whether the line starts with `>`.
  bool isInQuotation(size_t at);

private:
  /// A run of backticks or tildes, and how far the search for its closer has come.
  struct Opener {
    size_t offset;
    size_t length;
    char mark;
    bool startsLine = false;
    size_t at = offset + length;
    /// Where the run that the search is in began.
    size_t runBegin = npos;
    /// How many elements like the parent it has entered.
    size_t depth = 0;
  };

  /// What failed searches learnt about the prose of one kind of element.
  struct Failures {
    Range spanSearch;
    std::map<size_t, size_t> lastRunOfLength;
    Range backtickFenceSearch, tildeFenceSearch;
  };

  bool readOpener();
  size_t findSpanCloser(Opener &opener);
  size_t findCloser(Opener &opener, bool withinLine, function_ref<bool(Range)> closes) const;
  Answer leavesParent(Opener &opener) const;
  bool opensFence(const Opener &opener) const;
  bool closesFence(Range run) const;
  Range runAt(size_t at) const;
  bool startsLine(size_t at) const;

  const TagScanner &scanner;
  Tag within = Tag::Document;
  size_t begin = 0;
  /// The runs before this offset are dealt with.
  size_t cursor = 0;
  /// The run at the cursor, while the text so far does not tell whether it opens a span.
  std::optional<Opener> waiting;
  std::optional<Opener> fence;
  std::map<Tag, Failures> failures;
  size_t lineKnownUntil = 0;
  bool quoted = false;
};

} // namespace dialc
