// The syntax tree: one flat array in document order, of views into the source.
#pragma once

#include "Basic/Source.h"

#include "llvm/ADT/iterator.h"
#include "llvm/Support/Allocator.h"

#include <vector>

namespace dialc {

constexpr size_t maxAttributes = 256;

enum class Tag : uint8_t {
  // The eight acts.
  Inform,
  Ask,
  Suggest,
  Execute,
  Acknowledge,
  Declare,
  Delegate,
  Phatic,
  // Other elements.
  Dial,
  Step,
  Option,
  Payload,
  Context,
  Yield,
  Wuce,
  WuceStep,
  Unknown,
  /// The root. Its children are the elements and comments that stand in the file's prose.
  Document,
  // Leaves.
  Text,  ///< As written: references are not yet decoded.
  CData, ///< Verbatim, but subject to the layout rules.
  Value, ///< Finished text that no rule changes, made by dialc itself.
  Comment,
};

constexpr size_t knownTagCount = static_cast<size_t>(Tag::Unknown);
inline bool isAct(Tag tag) { return tag <= Tag::Phatic; }
inline bool isElement(Tag tag) { return tag <= Tag::Unknown; }
inline bool isText(Tag tag) { return tag >= Tag::Text && tag <= Tag::Value; }

/// The tag with this name in any letter case, or Unknown.
Tag tagNamed(StringRef name);
/// The name of a known element: "dial-ask".
StringRef nameOf(Tag tag);

struct Attribute {
  StringRef name;
  /// Decoded.
  StringRef value;
  Range nameRange;
  /// Inside the quotes.
  Range valueRange;
};

class ChildIterator;
/// Neighbouring children of one parent.
using Siblings = llvm::iterator_range<ChildIterator>;

/// An element, a piece of text or a comment. Its descendants follow it in the tree's array.
struct Item {
  /// An element's name as written; otherwise the content, without delimiters.
  StringRef text;
  /// All of it, tags and delimiters included.
  Range range;
  const Attribute *attributeData = nullptr;
  uint32_t descendantCount = 0;
  uint16_t attributeCount = 0;
  Tag tag = Tag::Unknown;
  /// The reader had to guess where its start tag or its content ends.
  bool boundsGuessed : 1 = false;
  /// It is, or holds, a `syntax`, `truncated` or `limit` fault. Set on the root's children.
  bool hasSyntaxError : 1 = false;
  /// No tag in the source stands for this element.
  bool implied : 1 = false;
  // These three are noted while a leaf's text is in the cache, so that most is never read again.
  bool isBlank : 1 = false;
  bool hasAmpersand : 1 = false;
  /// Its text has a numeric reference, or a `{` that opens no JSON object.
  bool mayHoldBraces : 1 = false;

  ArrayRef<Attribute> attributes() const { return {attributeData, attributeCount}; }

  const Attribute *find(StringRef name) const {
    for (const Attribute &attribute : attributes())
      if (attribute.name == name)
        return &attribute;
    return nullptr;
  }

  /// An attribute's value as written; empty if there is none.
  StringRef value(StringRef name) const {
    const Attribute *attribute = find(name);
    return attribute ? attribute->value : StringRef();
  }

  /// Whether a boolean attribute is true.
  bool flag(StringRef name) const;

  /// Where a diagnostic about the element points.
  Range nameRange() const {
    if (implied)
      return {range.begin, std::min(range.begin + 1, range.end)};
    return {range.begin + 1, range.begin + 1 + text.size()};
  }

  ArrayRef<Item> descendants() const { return {this + 1, descendantCount}; }
  Siblings children() const;
  const Item *firstChild(Tag wanted) const;
  /// This item and its later siblings, up to and with `last`.
  Siblings siblingsThrough(const Item &last) const;
  /// The child that follows `child`, or null.
  const Item *childAfter(const Item &child) const;
};

class ChildIterator
    : public llvm::iterator_facade_base<ChildIterator, std::forward_iterator_tag, const Item> {
public:
  explicit ChildIterator(const Item *item) : item(item) {}
  const Item &operator*() const { return *item; }
  bool operator==(const ChildIterator &other) const { return item == other.item; }
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the facade calls this one.
  ChildIterator &operator++() {
    item = item->descendants().end();
    return *this;
  }

private:
  const Item *item;
};

inline Siblings Item::children() const {
  return {ChildIterator(descendants().begin()), ChildIterator(descendants().end())};
}

inline Siblings Item::siblingsThrough(const Item &last) const {
  return {ChildIterator(this), ++ChildIterator(&last)};
}

enum class Language : uint8_t { Dial, Wuce };

/// Built in document order: `open` an element, add its content, `close` it. Once the root is
/// closed, pointers to items stay valid, even when the tree is moved.
class Tree {
public:
  /// Opens the root, which covers `window` of the source's text.
  Tree(StringRef source, Range window, size_t expectedItems = 0);

  const Item &root() const { return items.front(); }
  Item &operator[](size_t index) { return items[index]; }
  const Item &operator[](size_t index) const { return items[index]; }
  size_t nextIndex() const { return items.size(); }
  static constexpr size_t rootIndex = 0;

  /// Returns the element's index, for `close`. The attributes are copied; their text is not.
  size_t open(Tag tag, StringRef name, size_t offset, ArrayRef<Attribute> attributes);
  /// Opens an element that no tag in the source stands for.
  size_t openImplied(Tag tag, size_t offset, ArrayRef<Attribute> attributes);
  void close(size_t index, size_t endOffset);
  void addLeaf(Tag tag, StringRef text, Range range);
  /// Adds items of another tree, with all that they hold. That tree must outlive this one.
  void addCopies(Siblings siblings);
  /// `range` holds the comment's delimiters too.
  void addComment(Range range) {
    addLeaf(Tag::Comment, source.slice(range.begin + 4, range.end - 3), range);
    ++commentCount;
  }
  /// A copy of the text that lives as long as the tree.
  StringRef keep(StringRef text) { return text.copy(arena); }

  /// The text that all ranges are offsets into.
  StringRef source;
  Language language = Language::Dial;
  size_t commentCount = 0;

private:
  using Arena = llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 4096, 4096, 1>;

  std::vector<Item> items;
  Arena arena;
};

/// The whole attribute, with its quotes and the blank space before it: what to delete to drop it.
Range removalRange(const Attribute &attribute, StringRef source);

} // namespace dialc
