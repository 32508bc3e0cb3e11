#include "Syntax/Tree.h"

#include "Basic/Scan.h"
#include "Basic/Text.h"

namespace dialc {
namespace {

constexpr llvm::StringLiteral tagNames[knownTagCount] = {
    "dial-inform",  "dial-ask",      "dial-suggest", "dial-execute", "dial-acknowledge",
    "dial-declare", "dial-delegate", "dial-phatic",  "dial",         "step",
    "dial-option",  "dial-payload",  "dial-context", "dial-yield",   "wuce",
    "wuce-step"};

} // namespace

Tag tagNamed(StringRef name) {
  // Unrolled, each comparison is with a constant, and takes no call.
#pragma GCC unroll 16
  for (size_t index = 0; index < knownTagCount; ++index)
    if (name == tagNames[index])
      return static_cast<Tag>(index);
  const auto *found =
      llvm::find_if(tagNames, [&](StringRef known) { return name.equals_insensitive(known); });
  return static_cast<Tag>(found - tagNames);
}

StringRef nameOf(Tag tag) { return tagNames[std::to_underlying(tag)]; }

bool Item::flag(StringRef name) const {
  StringRef written = trimBlanks(value(name));
  return written == "true" || written == "1";
}

const Item *Item::firstChild(Tag wanted) const {
  for (const Item &child : children())
    if (child.tag == wanted)
      return &child;
  return nullptr;
}

const Item *Item::childAfter(const Item &child) const {
  assert(descendants().begin() <= &child && &child < descendants().end());
  const Item *next = child.descendants().end();
  return next == descendants().end() ? nullptr : next;
}

Tree::Tree(StringRef source, Range window, size_t expectedItems) : source(source) {
  items.reserve(expectedItems + 1);
  items.push_back({.range = window, .tag = Tag::Document, .implied = true});
}

size_t Tree::open(Tag tag, StringRef name, size_t offset, ArrayRef<Attribute> attributes) {
  attributes = attributes.take_front(maxAttributes);
  // Built in place: a copy would read in one piece what was just written in several, which stalls.
  Item &element = items.emplace_back();
  element.text = name;
  element.range = {offset, offset};
  element.attributeData = attributes.empty() ? nullptr : attributes.copy(arena).data();
  element.attributeCount = attributes.size();
  element.tag = tag;
  return items.size() - 1;
}

size_t Tree::openImplied(Tag tag, size_t offset, ArrayRef<Attribute> attributes) {
  size_t index = open(tag, nameOf(tag), offset, attributes);
  items[index].implied = true;
  return index;
}

void Tree::close(size_t index, size_t endOffset) {
  assert(index < items.size() && items[index].range.begin <= endOffset);
  items[index].range.end = endOffset;
  items[index].descendantCount = items.size() - index - 1;
}

void Tree::addLeaf(Tag tag, StringRef text, Range range) {
  Item &leaf = items.emplace_back();
  leaf.text = text;
  leaf.range = range;
  leaf.tag = tag;
  leaf.isBlank = skipIndentation(text, 0) == text.size();
  for (size_t at = 0; (at = findAnyOf<'{', '&'>(text, at)) < text.size(); ++at) {
    char next = at + 1 < text.size() ? text[at + 1] : '\0';
    leaf.hasAmpersand |= text[at] == '&';
    leaf.mayHoldBraces |=
        isText(tag) && (text[at] == '{' ? next != '"' && next != '\n' : next == '#');
  }
}

void Tree::addCopies(Siblings siblings) {
  for (const Item &item : siblings) {
    items.push_back(item);
    llvm::append_range(items, item.descendants());
  }
}

Range removalRange(const Attribute &attribute, StringRef source) {
  size_t begin = attribute.nameRange.begin;
  while (begin > 0 && isBlank(source[begin - 1]))
    --begin;
  size_t end = attribute.valueRange.end;
  bool quoted = end < source.size() && (source[end] == '"' || source[end] == '\'');
  return {begin, quoted ? end + 1 : end};
}

} // namespace dialc
