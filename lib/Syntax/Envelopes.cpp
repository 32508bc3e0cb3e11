#include "Syntax/Envelopes.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

void reportNoDial(const Tree &tree, Diagnostics &diagnostics) {
  Range window = tree.root().range;
  StringRef text = tree.source.slice(window.begin, window.end);
  auto rangeAt = [&](size_t at, size_t size) {
    return Range(window.begin + at, window.begin + at + size);
  };
  Diagnostic &none =
      diagnostics
          .report(Code::NoDial, rangeAt(0, 0),
                  isAllBlank(text) ? "the input is empty" : "there is no envelope and no act here")
          .withHelp(R"(write the turn as <dial version="0.1" actor="agent">…</dial>)");
  for (StringRef escaped : {"&lt;dial", "\\u003cdial"})
    if (size_t at = text.find(escaped); at != npos) {
      none.withNote(rangeAt(at, escaped.size()), "this tag is escaped, so it is text");
      return;
    }
  if (size_t at = text.find("<dial"); at != npos)
    none.withNote(rangeAt(at, StringRef("<dial").size()),
                  "this is prose: it is in a code span, a comment or a thinking block, or it is "
                  "neither <dial> nor an act");
}

} // namespace

SmallVector<const Item *, 1> findEnvelopes(const Tree &tree, bool isExample,
                                           Diagnostics &diagnostics) {
  SmallVector<const Item *, 1> envelopes;
  SmallVector<const Item *> loose;
  for (const Item &item : tree.root().children()) {
    if (item.tag == Tag::Dial || item.tag == Tag::Wuce)
      envelopes.push_back(&item);
    else if (isElement(item.tag))
      loose.push_back(&item);
  }

  if (envelopes.empty() && loose.empty()) {
    if (!isExample && !diagnostics.hasErrors())
      reportNoDial(tree, diagnostics);
  } else if (envelopes.empty()) {
    envelopes.push_back(&tree.root());
    if (!isExample && tree.language == Language::Dial)
      diagnostics
          .report(Code::MissingEnvelope, loose.front()->nameRange(),
                  loose.size() == 1 ? "this act stands in no envelope"
                                    : "these acts stand in no envelope")
          .withHelp(R"(wrap the turn in <dial version="0.1" actor="agent">…</dial>)")
          .withFix(Safety::Guess, {loose.front()->range.begin, loose.front()->range.begin},
                   "<dial version=\"0.1\" actor=\"agent\">\n")
          .withFix(Safety::Guess, {loose.back()->range.end, loose.back()->range.end}, "\n</dial>");
  } else {
    for (const Item *item : loose)
      diagnostics
          .report(Code::MisplacedElement, item->nameRange(),
                  "<" + shorten(item->text, 80) + "> stands outside the envelope")
          .withNote(envelopes.front()->nameRange(), "the envelope opens here")
          .withHelp("move it inside; to mention a tag in prose, put it in `backticks`");
  }
  return envelopes;
}

} // namespace dialc
