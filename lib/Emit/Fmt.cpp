#include "Emit/Fmt.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

/// The first line end of the prose, which formatting leaves alone; or else of the elements.
StringRef lineEndOf(StringRef source, ArrayRef<const Item *> elements) {
  size_t first = source.find_first_of("\r\n");
  size_t at = first;
  for (const Item *element : elements)
    if (element->range.begin <= at && at < element->range.end)
      at = source.find_first_of("\r\n", element->range.end);
  at = at == npos ? first : at;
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

bool stopsFormatting(const Diagnostic &diagnostic) {
  return makesUnreadable(diagnostic.code) || diagnostic.code == Code::NoDial ||
         diagnostic.code == Code::UnknownElement || diagnostic.code == Code::MisplacedElement;
}

std::string formatEnvelopes(StringRef source, ArrayRef<const Item *> envelopes, bool wrapActs,
                            function_ref<bool(StringRef)> canEncode, Diagnostics &diagnostics) {
  std::vector<const Item *> elements;
  std::vector<Item> wrapped;
  for (const Item *envelope : envelopes) {
    if (envelope->tag != Tag::Document) {
      elements.push_back(envelope);
      continue;
    }
    for (const Item &child : envelope->children())
      if (isElement(child.tag))
        elements.push_back(&child);
    if (wrapActs && elements.size() > 1 && isAct(elements.front()->tag))
      wrapped = wrap(withComments(*elements.front(), source), *elements.back(), source);
  }
  if (!wrapped.empty())
    elements = {wrapped.data()};

  std::string out;
  out.reserve(source.size() + source.size() / 4);
  size_t copied = 0;
  StringRef lineEnd = lineEndOf(source, elements);
  for (const Item *element : elements) {
    StringRef prose = source.slice(std::exchange(copied, element->range.end), element->range.begin);
    out += prose;
    // A stray backtick before the element could pair with one that now shares its line.
    if (prose.substr(prose.find_last_of("\r\n") + 1).contains('`'))
      out += lineEnd;
    writeMarkup(out, *element, source, {lineEnd, marginOf(*element, source), canEncode},
                diagnostics);
  }
  return std::move(out.append(source.substr(copied)));
}

} // namespace dialc
