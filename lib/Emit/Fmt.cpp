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

/// A `dial` element around the acts and the comments among them; nothing if prose parts them.
std::vector<Item> wrap(ArrayRef<const Item *> acts, StringRef source) {
  std::vector<Item> items = {{.text = "dial",
                              .range = {acts.front()->range.begin, acts.back()->range.end},
                              .tag = Tag::Dial}};
  items.insert(items.end(), acts.front(), acts.back()->descendants().end());
  items.front().descendantCount = items.size() - 1;
  size_t end = acts.front()->range.begin;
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
      wrapped = wrap(loose, source);
    if (!wrapped.empty())
      loose = {wrapped.data()};
    for (const Item *element : loose)
      rewrite(*element);
  }
  return out += source.substr(copied);
}

} // namespace dialc
