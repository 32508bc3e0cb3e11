#include "Lsp/Rewrites.h"

#include "Emit/Fmt.h"
#include "Frontend/Fixing.h"

namespace dialc::lsp {
namespace {

/// Whether a position can name the offset: it is inside no character and no CRLF.
bool isBoundary(StringRef text, size_t offset) {
  return offset == 0 || offset == text.size() ||
         (!isContinuationByte(text[offset]) && text.substr(offset - 1, 2) != "\r\n");
}

/// One edit that spares the common start and end, so that the cursor there stays where it is.
std::vector<Edit> editsBetween(StringRef before, StringRef after) {
  if (before == after)
    return {};
  size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
  while (!isBoundary(before, head) || !isBoundary(after, head))
    --head;
  size_t tail = 0;
  while (head + tail < std::min(before.size(), after.size()) &&
         before[before.size() - tail - 1] == after[after.size() - tail - 1])
    ++tail;
  while (!isBoundary(before, before.size() - tail) || !isBoundary(after, after.size() - tail))
    --tail;
  return {{{head, before.size() - tail}, after.slice(head, after.size() - tail).str()}};
}

} // namespace

std::string titleOfFix(const Snapshot &snapshot, const Diagnostic &diagnostic) {
  constexpr size_t longestText = 40;
  auto shown = [&](StringRef text) { return "'" + printable(excerpt(text, longestText)) + "'"; };
  const std::vector<Edit> &edits = diagnostic.fix->edits;
  StringRef old = snapshot.textOf(edits.front().range);
  StringRef now = edits.front().text;
  bool isOneChange = llvm::all_of(edits, [&](const Edit &edit) {
    return edit.text == now && snapshot.textOf(edit.range) == old;
  });
  if (!isOneChange || (isAllBlank(old) && isAllBlank(now)))
    return "Fix: " + printable(diagnostic.help.empty() ? diagnostic.message : diagnostic.help);
  if (old.empty())
    return "Insert " + shown(now);
  return now.empty() ? "Remove " + shown(old) : "Change " + shown(old) + " to " + shown(now);
}

std::vector<Edit> fixSafely(const Snapshot &snapshot) {
  if (llvm::none_of(snapshot.compilation.diagnostics, [](const Diagnostic &diagnostic) {
        return diagnostic.fix && diagnostic.fix->safety == Safety::Safe;
      }))
    return {};
  Snapshot copy = snapshot.edited({});
  fixAll(copy.compilation, Safety::Safe, snapshot.settings);
  return editsBetween(snapshot.text(), copy.text());
}

std::vector<Edit> format(const Snapshot &snapshot) {
  InputKind kind = snapshot.compilation.kind;
  if (kind == InputKind::JsonWuce)
    return {};
  // The document's own settings may hide a fault that makes formatting unsafe.
  Settings settings{.syntaxOnly = true};
  Snapshot read(checkedInput(snapshot.compilation.source, kind), settings);
  if (llvm::any_of(read.compilation.diagnostics, stopsFormatting))
    return {};
  Diagnostics faults;
  std::string formatted = formatEnvelopes(read.compilation, nullptr, faults);
  return faults.empty() ? editsBetween(read.text(), formatted) : std::vector<Edit>();
}

} // namespace dialc::lsp
