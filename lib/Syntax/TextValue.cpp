#include "Syntax/TextValue.h"

#include "Basic/Scan.h"
#include "Basic/Text.h"
#include "Syntax/Escapes.h"
#include "Syntax/TextLayout.h"

#include <optional>

namespace dialc {
namespace {

size_t contentOffset(const Item &piece) {
  return piece.range.begin + (piece.tag == Tag::CData ? StringRef("<![CDATA[").size() : 0);
}

template <typename Visit> void forEachRunOf(const Item &element, Visit visit) {
  bool hasText = false;
  bool parted = false;
  for (const Item &piece : element.children()) {
    parted |= hasText && isElement(piece.tag);
    if (!isText(piece.tag))
      continue;
    // A blank stands for the child, as it does in the text's value.
    if (std::exchange(parted, false))
      visit(" ", contentOffset(piece), true);
    if (piece.tag == Tag::Text)
      forEachRun(piece.text, piece.range.begin, visit);
    else
      visit(piece.text, contentOffset(piece), false);
    hasText = true;
  }
}

/// The element's piece of text, if it has just one.
const Item *onlyPiece(const Item &element) {
  const Item *only = nullptr;
  for (const Item &piece : element.children()) {
    if (!isText(piece.tag))
      continue;
    if (only)
      return nullptr;
    only = &piece;
  }
  return only;
}

/// A stretch of decodedText.
struct Run {
  Range decoded;
  size_t sourceBegin;
  bool isReference;
};

/// Adds the edits of the source that make one edit of decodedText.
void addSourceEdits(ArrayRef<Run> runs, Range range, std::string text, std::vector<Edit> &edits) {
  const Run *run = llvm::partition_point(
      runs.drop_back(), [&](const Run &each) { return each.decoded.end <= range.begin; });
  do {
    auto inSource = [&](size_t offset) -> size_t {
      offset = std::clamp<size_t>(offset, run->decoded.begin, run->decoded.end);
      // Plain text, if only an empty one, follows each reference.
      return run->isReference && offset > run->decoded.begin
                 ? std::next(run)->sourceBegin
                 : run->sourceBegin + offset - run->decoded.begin;
    };
    Range written(inSource(range.begin), inSource(range.end));
    if (edits.empty() || edits.back().range.end != written.begin)
      edits.push_back({written});
    edits.back().range.end = written.end;
    edits.back().text += std::exchange(text, "");
    ++run;
  } while (run != runs.end() && run->decoded.begin < range.end);
}

void layOut(Siblings pieces, TextLayout &layout, std::string &out) {
  out.clear();
  for (const Item &piece : pieces) {
    if (isText(piece.tag))
      layout.add(piece.tag, piece.text, out);
    else if (isElement(piece.tag))
      layout.addChild();
  }
}

} // namespace

std::string decodeAttribute(StringRef written) {
  std::string value;
  value.reserve(written.size());
  forEachRun(written, 0, [&](StringRef run, size_t, bool fromReference) {
    if (fromReference || isPrintableAscii(run)) {
      value += run;
      return;
    }
    for (size_t at = 0; at < run.size(); ++at)
      if (!startsWith(run.substr(at), "\r\n"))
        value += isBlank(run[at]) ? ' ' : run[at];
  });
  return value;
}

StringRef textValue(const Item &element, std::string &buffer) {
  if (const Item *piece = onlyPiece(element)) {
    if (piece->tag == Tag::Value)
      return piece->text;
    // One line has no layout but at its ends.
    StringRef trimmed = trimBlanks(piece->text);
    bool isOneLine = !hasAnyOf<'\n', '\r'>(trimmed);
    if (isOneLine && (!piece->hasAmpersand || piece->tag == Tag::CData))
      return trimmed;
    buffer.clear();
    buffer.reserve(trimmed.size());
    if (isOneLine) {
      forEachRun(trimmed, 0, [&](StringRef run, size_t, bool) { buffer += run; });
      return buffer;
    }
  }

  TextLayout layout;
  layOut(element.children(), layout, buffer);
  if (std::optional<std::string> margin = layout.narrowedMargin();
      margin && !isShownAsItArrives(element.tag)) {
    layout = TextLayout(std::move(*margin));
    layOut(element.children(), layout, buffer);
  }
  return buffer;
}

std::string looseText(Siblings pieces) {
  TextLayout layout;
  std::string text;
  layOut(pieces, layout, text);
  return text;
}

StringRef decodedText(const Item &element, std::string &buffer) {
  if (const Item *piece = onlyPiece(element);
      piece && (piece->tag != Tag::Text || !piece->hasAmpersand))
    return piece->text;
  buffer.clear();
  forEachRunOf(element, [&](StringRef run, size_t, bool) { buffer += run; });
  return buffer;
}

size_t sourceOffset(const Item &element, size_t decodedOffset) {
  if (const Item *piece = element.firstChild(Tag::Value))
    return piece->range.begin;
  size_t found = element.nameRange().begin;
  size_t decoded = 0;
  forEachRunOf(element, [&](StringRef run, size_t offset, bool fromReference) {
    if (decoded <= decodedOffset)
      found = offset + (fromReference ? 0 : std::min(decodedOffset - decoded, run.size()));
    decoded += run.size();
  });
  return found;
}

void addTextFix(Diagnostic &diagnostic, Safety safety, const Item &element, ArrayRef<Edit> edits) {
  std::string text;
  std::vector<Run> runs;
  forEachRunOf(element, [&](StringRef run, size_t offset, bool fromReference) {
    runs.push_back({{text.size(), text.size() + run.size()}, offset, fromReference});
    text += run;
  });
  if (edits.empty() || runs.empty() || element.firstChild(Tag::Value))
    return;
  std::vector<size_t> braces = findEscapedBraces(element, text);
  Fix fix{safety};
  for (const Edit &edit : edits) {
    if (llvm::lower_bound(braces, edit.range.begin) != llvm::lower_bound(braces, edit.range.end))
      return;
    // In CDATA an entity would be text, and the text may be in CDATA only in part.
    if (edit.text.find_first_of("&<>") != npos && element.firstChild(Tag::CData))
      return;
    addSourceEdits(runs, edit.range, escapeText(edit.text), fix.edits);
  }
  diagnostic.fix = std::move(fix);
}

std::string escapeText(StringRef text) {
  return replaceAll(replaceAll(text, "&", "&amp;"), "<", "&lt;");
}

std::vector<size_t> findEscapedBraces(const Item &element, StringRef text) {
  std::vector<size_t> offsets;
  if (llvm::none_of(element.children(), [](const Item &piece) { return piece.hasAmpersand; }))
    return offsets;
  size_t next = text.find('{');
  forEachRunOf(element, [&](StringRef run, size_t, bool fromReference) {
    for (size_t count = run.count('{'); count > 0 && next != npos; --count) {
      if (fromReference)
        offsets.push_back(next);
      next = text.find('{', next + 1);
    }
  });
  return offsets;
}

Range textRange(const Item &element) {
  std::optional<Range> whole;
  for (const Item &piece : element.children()) {
    if (piece.tag == Tag::Value)
      return piece.range;
    if (!isText(piece.tag) || isAllBlank(piece.text))
      continue;
    size_t begin = contentOffset(piece) + skipBlanks(piece.text, 0);
    whole = Range(whole ? whole->begin : begin, begin + trimBlanks(piece.text).size());
  }
  return whole.value_or(element.nameRange());
}

} // namespace dialc
