#include "Basic/Diagnostic.h"

#include "Basic/Text.h"

#include <algorithm>
#include <map>

namespace dialc {

DiagnosticText::DiagnosticText(const Twine &text)
    : text(printed([&](raw_ostream &out) { text.print(out); })) {}

Diagnostic &Diagnostic::withHelp(DiagnosticText words) {
  help = std::move(words.text);
  return *this;
}

Diagnostic &Diagnostic::withNote(Range where, DiagnosticText words) {
  notes.push_back({where, std::move(words.text)});
  return *this;
}

Diagnostic &Diagnostic::withNode(std::string id) {
  nodes.push_back(std::move(id));
  return *this;
}

Diagnostic &Diagnostic::withSubject(Range element) {
  subject = element;
  return *this;
}

Diagnostic &Diagnostic::withFix(Safety safety, Range where, DiagnosticText replacement) {
  if (!fix)
    fix = Fix{safety};
  fix->safety = std::max(fix->safety, safety);
  fix->edits.push_back({where, std::move(replacement.text)});
  return *this;
}

Diagnostic &Diagnostics::report(Code code, Range range, DiagnosticText message) {
  // Faults seldom come alone, and a diagnostic is large to move.
  reserve(6);
  return emplace_back(Diagnostic{code, infoOf(code).severity, range, std::move(message.text)});
}

size_t Diagnostics::count(Severity severity) const {
  return std::count_if(begin(), end(), [&](const auto &d) { return d.severity == severity; });
}

bool Diagnostics::hasUnreadable() const {
  return std::any_of(begin(), end(), [](const auto &d) { return makesUnreadable(d.code); });
}

void Diagnostics::eraseIf(size_t first, function_ref<bool(const Diagnostic &)> test) {
  erase(std::remove_if(begin() + static_cast<ptrdiff_t>(first), end(), test), end());
}

void Diagnostics::sortByPosition() {
  auto before = [](const auto &a, const auto &b) { return a.range.begin < b.range.begin; };
  if (std::is_sorted(begin(), end(), before))
    return;
  // A diagnostic is large, so each is moved only once.
  SmallVector<std::pair<uint32_t, uint32_t>, 32> order;
  for (const Diagnostic &diagnostic : *this)
    order.emplace_back(diagnostic.range.begin, order.size());
  std::sort(order.begin(), order.end());
  Diagnostics sorted;
  sorted.reserve(size());
  for (uint32_t index : llvm::make_second_range(order))
    sorted.push_back(std::move((*this)[index]));
  swap(sorted);
}

void Diagnostics::removeHidden() {
  // For each code and severity that is hidden, the end of each subject is kept by its beginning.
  std::map<std::pair<Code, Severity>, std::map<uint32_t, uint32_t>> subjects;
  for (const Diagnostic &each : *this)
    for (const Hiding &hiding : each.subject.size() > 0 ? allHidings() : ArrayRef<Hiding>())
      if (hiding.cause == each.code)
        for (Severity severity : {Severity::Warning, each.severity})
          subjects[{hiding.hidden, severity}][each.subject.begin] = each.subject.end;
  if (subjects.empty())
    return;
  // A subject may lie within another, which must still count past the inner one's end.
  for (auto &ends : llvm::make_second_range(subjects)) {
    uint32_t furthest = 0;
    for (auto &subject : ends)
      subject.second = furthest = std::max(furthest, subject.second);
  }
  eraseIf(0, [&](const Diagnostic &each) {
    const std::map<uint32_t, uint32_t> &ends = subjects[{each.code, each.severity}];
    auto after = ends.upper_bound(each.range.begin);
    return after != ends.begin() && std::prev(after)->second >= each.range.end;
  });
}

std::string applyEdits(StringRef text, ArrayRef<Edit> edits) {
  std::string result;
  size_t copied = 0;
  for (const Edit &edit : edits) {
    assert(copied <= edit.range.begin && edit.range.end <= text.size());
    result.append(text.slice(std::exchange(copied, edit.range.end), edit.range.begin))
        .append(edit.text);
  }
  return std::move(result.append(text.substr(copied)));
}

} // namespace dialc
