#include "Report/Fixes.h"

#include "llvm/Support/raw_ostream.h"

#include <map>

namespace dialc {
namespace {

std::vector<StringRef> linesOf(StringRef text) {
  std::vector<StringRef> lines;
  for (; !text.empty(); text = text.drop_front(lines.back().size()))
    lines.push_back(text.take_front(text.split('\n').first.size() + 1));
  return lines;
}

/// Lines `before` of the old text became lines `after` of the new.
struct Change {
  Range before, after;
};

/// Fixes change few lines and seldom add or remove one, so the nearest pair of equal lines ends a
/// change. If there is none nearby, the change runs on: the diff is then longer, but still right.
std::vector<Change> changesBetween(ArrayRef<StringRef> before, ArrayRef<StringRef> after) {
  constexpr size_t lookAhead = 16;
  auto meets = [&](size_t old, size_t now) {
    return old < before.size() && now < after.size() && before[old] == after[now];
  };
  auto nearestMeeting = [&](size_t old, size_t now) -> std::pair<size_t, size_t> {
    for (size_t distance = 1; distance <= lookAhead; ++distance)
      for (size_t removed = 0; removed <= distance; ++removed)
        if (meets(old + removed, now + distance - removed))
          return {old + removed, now + distance - removed};
    return {std::min(old + 1, before.size()), std::min(now + 1, after.size())};
  };

  std::vector<Change> changes;
  for (size_t old = 0, now = 0; old < before.size() || now < after.size();) {
    if (meets(old, now)) {
      ++old;
      ++now;
      continue;
    }
    auto [oldEnd, nowEnd] = nearestMeeting(old, now);
    changes.push_back({{std::exchange(old, oldEnd), oldEnd}, {std::exchange(now, nowEnd), nowEnd}});
  }
  return changes;
}

void writeLines(raw_ostream &out, char mark, ArrayRef<StringRef> lines, size_t begin, size_t end) {
  for (StringRef line : lines.slice(begin, end - begin))
    out << mark << line << (endsWith(line, "\n") ? "" : "\n\\ No newline at end of file\n");
}

} // namespace

Fixed applyFixes(StringRef text, ArrayRef<Diagnostic> diagnostics, Safety leastSafe) {
  std::map<uint32_t, const Edit *> edits;
  auto touches = [&](const Edit &edit) {
    auto next = edits.upper_bound(edit.range.end);
    return next != edits.begin() && std::prev(next)->second->range.end >= edit.range.begin;
  };
  Fixed fixed;
  for (const Diagnostic &diagnostic : diagnostics) {
    if (!diagnostic.fix || diagnostic.fix->safety > leastSafe ||
        llvm::any_of(diagnostic.fix->edits, touches))
      continue;
    fixed.faults.push_back(&diagnostic);
    for (const Edit &edit : diagnostic.fix->edits)
      edits[edit.range.begin] = &edit;
  }
  if (fixed.faults.empty())
    return fixed;
  std::vector<Edit> inOrder;
  inOrder.reserve(edits.size());
  for (const auto &entry : edits)
    inOrder.push_back(*entry.second);
  fixed.text = applyEdits(text, inOrder);
  return fixed;
}

void writeDiff(raw_ostream &out, StringRef name, StringRef before, StringRef after) {
  constexpr uint32_t context = 3;
  std::vector<StringRef> old = linesOf(before);
  std::vector<StringRef> now = linesOf(after);
  std::vector<Change> changes = changesBetween(old, now);
  StringRef tab = name.contains(' ') ? "\t" : "";
  out << "--- " << name << tab << "\n+++ " << name << tab << '\n';
  for (ArrayRef<Change> rest = changes; !rest.empty();) {
    size_t count = 1;
    while (count < rest.size() &&
           rest[count].before.begin - rest[count - 1].before.end <= 2 * context)
      ++count;
    ArrayRef<Change> hunk = rest.take_front(count);
    rest = rest.drop_front(count);

    size_t lead = std::min(context, hunk.front().before.begin);
    size_t tail = std::min<size_t>(context, old.size() - hunk.back().before.end);
    auto span = [&](Range first, Range last) {
      return std::to_string(first.begin - lead + 1) + "," +
             std::to_string(last.end - first.begin + lead + tail);
    };
    out << "@@ -" << span(hunk.front().before, hunk.back().before) << " +"
        << span(hunk.front().after, hunk.back().after) << " @@\n";
    size_t shown = hunk.front().before.begin - lead;
    for (const Change &change : hunk) {
      writeLines(out, ' ', old, std::exchange(shown, change.before.end), change.before.begin);
      writeLines(out, '-', old, change.before.begin, change.before.end);
      writeLines(out, '+', now, change.after.begin, change.after.end);
    }
    writeLines(out, ' ', old, shown, shown + tail);
  }
}

} // namespace dialc
