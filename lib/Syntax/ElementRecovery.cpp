// Reports an element that does not end as it should, and guesses where it was meant to.
#include "Syntax/ElementReader.h"

#include "Basic/Text.h"

namespace dialc {

/// Reports a tag that cannot stand in a command, and ends the step unless that is closed later.
bool ElementReader::readTagInCommand(const TagHead &head) {
  bool closedLater = false;
  if (head.tag != Tag::Step) {
    size_t stepEnd = scanner.findEndTag(Tag::Step, head.begin);
    size_t blockEnd = scanner.findEndTag(Tag::Execute, head.begin);
    if (std::min(stepEnd, blockEnd) == unsettled)
      return false;
    closedLater = stepEnd < blockEnd;
  }
  Open &step = stack.back();
  if (!std::exchange(step.tagInCommandReported, true)) {
    Diagnostic &unclosed =
        diagnostics
            .report(Code::Syntax, head.nameRange(),
                    head.spelling() + " stands inside a step that was not closed")
            .withNote(step.head.nameRange(), "the step opens here")
            .withHelp("close the step with </step>; if the tag is part of the command, wrap the "
                      "command in <![CDATA[…]]>");
    if (!closedLater)
      offerEndTag(unclosed, head.begin);
  }
  tree[step.index].boundsGuessed = true;
  if (closedLater) {
    ++at;
    return true;
  }
  addText(head.begin, Next::End);
  closeTop(head.begin);
  return true;
}

void ElementReader::readUnmatchedEndTag(const TagHead &head, bool ownEndFollows) {
  const Open &top = stack.back();
  bool isMisspelt = top.mode == Mode::Block && head.tag == Tag::Unknown && head.isDial();
  if ((top.mode != Mode::Prose && !isMisspelt) || ownEndFollows)
    return reportStrayEndTag(head, diagnostics);
  diagnostics
      .report(Code::Syntax, head.nameRange(),
              head.spelling() + " does not match " + top.head.spelling())
      .withNote(top.head.nameRange(), "the element opens here")
      .withHelp("close it with " + top.head.endTag())
      .withFix(Safety::Guess, head.nameRange(), top.head.name);
  closeTop(at);
}

/// Ends the innermost element, whose end tag is missing, before `next`.
void ElementReader::abandonTop(const TagHead &next) {
  const Open &top = stack.back();
  // A malformed tag is one fault already, and so is an unknown element such as <br>.
  if (top.head.tag != Tag::Unknown && !tree[top.index].boundsGuessed)
    offerEndTag(
        diagnostics
            .report(Code::Syntax, top.head.nameRange(), top.head.spelling() + " is never closed")
            .withNote(next.nameRange(), "it is still open at " + next.spelling())
            .withHelp("end it with " + top.head.endTag() +
                      "; to mention a tag in text, put it in `backticks`"),
        next.begin);
  tree[top.index].boundsGuessed = true;
  closeTop(next.begin);
}

/// The innermost element's end tag belongs before its first child that is an act or its own like,
/// or else at `latest`.
void ElementReader::offerEndTag(Diagnostic &diagnostic, size_t latest) const {
  const Open &top = stack.back();
  tree.close(top.index, latest);
  for (const Item &child : tree[top.index].children())
    if (top.head.tag != Tag::Dial && (isAct(child.tag) || child.tag == top.head.tag))
      latest = std::min<size_t>(latest, child.range.begin);
  while (isBlank(text[latest - 1]))
    --latest;
  diagnostic.withFix(Safety::Guess, {latest, latest}, top.head.endTag());
}

void ElementReader::endInput(std::optional<Range> unclosedSection) {
  const TagHead &head = stack.back().head;
  if (unclosedSection) {
    reportUnclosedSection(
        text, *unclosedSection,
        unclosedSection->size() == cdataOpener.size() ? cdataCloser : commentCloser, diagnostics);
  } else {
    size_t last = text.rtrim().size();
    diagnostics
        .report(Code::Truncated, head.nameRange(), "the input ends inside " + head.spelling())
        .withNote({last, last}, "it ends here")
        .withHelp("if the reply was cut off, send the whole turn again; else add " + head.endTag());
  }
  // An end tag or a comment that was cut off is not text.
  addText(at, Next::End);
  while (!stack.empty()) {
    tree[stack.back().index].boundsGuessed = true;
    closeTop(text.size());
  }
}

void reportStrayEndTag(const TagHead &head, Diagnostics &diagnostics) {
  diagnostics.report(Code::Syntax, head.nameRange(), head.spelling() + " closes nothing")
      .withHelp("remove it or add its start tag; to mention a tag in text, wrap it in "
                "<![CDATA[…]]>, or outside the envelope in `backticks`");
}

void reportUnclosedSection(StringRef text, Range opener, StringRef closer,
                           Diagnostics &diagnostics) {
  StringRef written = text.slice(opener.begin, opener.end);
  diagnostics
      .report(Code::Truncated, opener, "the input ends before this " + quote(written) + " does")
      .withHelp("if the reply was cut off, send the whole turn again; else add " + closer);
}

} // namespace dialc
