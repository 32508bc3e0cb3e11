#include "Emit/Fmt.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

StringRef lineEndOf(StringRef source) {
  size_t at = source.find_first_of("\r\n");
  return at == npos ? "\n" : source.substr(at, source.substr(at).startswith("\r\n") ? 2 : 1);
}

/// The indentation of an element that starts its line.
StringRef marginOf(const Item &element, StringRef source) {
  StringRef before = source.take_front(element.range.begin);
  StringRef rest = before.rtrim(" \t");
  return rest.empty() || isLineEnd(rest.back()) ? before.drop_front(rest.size()) : StringRef();
}

/// The first of the comments right before the root's first act, which may be meant for that act.
const Item &withComments(const Item &act, StringRef source) {
  const Item *first = &act;
  while (first[-1].tag == Tag::Comment &&
         isAllBlank(source.slice(first[-1].range.end, first->range.begin)))
    --first;
  return *first;
}

/// A `dial` element around the acts and the comments among them; nothing if prose parts them.
std::vector<Item> wrap(const Item &first, const Item &last, StringRef source) {
  std::vector<Item> items = {
      {.text = "dial", .range = {first.range.begin, last.range.end}, .tag = Tag::Dial}};
  items.insert(items.end(), &first, last.descendants().end());
  items.front().descendantCount = items.size() - 1;
  size_t end = first.range.begin;
  for (const Item &child : items.front().children())
    if (!isAllBlank(source.slice(std::exchange(end, child.range.end), child.range.begin)))
      return {};
  return items;
}

} // namespace

std::string formatEnvelopes(StringRef source, ArrayRef<const Item *> envelopes, bool wrapActs,
                            function_ref<bool(StringRef)> canEncode, Diagnostics &diagnostics) {
  std::string out;
  out.reserve(source.size() + source.size() / 4);
  size_t copied = 0;
  StringRef lineEnd = lineEndOf(source);
  auto rewrite = [&](const Item &element) {
    out += source.slice(std::exchange(copied, element.range.end), element.range.begin);
    writeMarkup(out, element, source, {lineEnd, marginOf(element, source), canEncode}, diagnostics);
  };

  for (const Item *envelope : envelopes) {
    if (envelope->tag != Tag::Document) {
      rewrite(*envelope);
      continue;
    }
    std::vector<const Item *> loose;
    for (const Item &child : envelope->children())
      if (isElement(child.tag))
        loose.push_back(&child);
    std::vector<Item> wrapped;
    if (wrapActs && loose.size() > 1 && isAct(loose.front()->tag))
      wrapped = wrap(withComments(*loose.front(), source), *loose.back(), source);
    if (!wrapped.empty())
      loose = {wrapped.data()};
    for (const Item *element : loose)
      rewrite(*element);
  }
  return out += source.substr(copied);
}

} // namespace dialc
