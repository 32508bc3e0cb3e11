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
    none.withNote(
        rangeAt(at, StringRef("<dial").size()),
        "this is prose: it is in a code span, a quotation, a comment or reasoning, or it is "
        "neither <dial> nor an act");
}

void checkHasActs(const Item &envelope, Diagnostics &diagnostics) {
  if (envelope.tag != Tag::Dial || envelope.hasSyntaxError ||
      llvm::any_of(envelope.children(), [](const Item &child) { return isElement(child.tag); }))
    return;
  diagnostics.report(Code::EmptyEnvelope, envelope.nameRange(), "this envelope holds no act")
      .withHelp("put what is to be shown in <dial-inform>…</dial-inform>; loose text and fenced "
                "acts in an envelope are only prose");
}

void reportOutside(const Item &element, const Item &envelope, Diagnostics &diagnostics) {
  std::string tag = "<" + shorten(element.text, 80) + ">";
  bool isKnown = element.tag != Tag::Unknown || envelope.tag == Tag::Wuce;
  diagnostics
      .report(isKnown ? Code::MisplacedElement : Code::UnknownElement, element.nameRange(),
              isKnown ? tag + " stands outside the envelope" : "unknown element " + tag)
      .withNote(envelope.nameRange(), "the envelope opens here")
      .withHelp(Twine(isKnown ? "" : "if it is an act, mend its name and ") +
                "move it inside; to mention a tag in prose, put it in `backticks`");
}

} // namespace

std::string localIdOf(const Item &node, uint32_t ordinal) {
  if (StringRef written = node.value("id"); !written.empty())
    return written.str();
  StringRef kind = nameOf(node.tag);
  kind.consume_front("dial-");
  return kind.str() + '#' + std::to_string(ordinal);
}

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
      reportOutside(*item, *envelopes.front(), diagnostics);
  }
  if (!isExample)
    for (const Item *envelope : envelopes)
      checkHasActs(*envelope, diagnostics);
  return envelopes;
}

} // namespace dialc
