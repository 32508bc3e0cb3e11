#include "Basic/Diagnostic.h"

#include <algorithm>

namespace dialc {

Diagnostic &Diagnostic::withHelp(const Twine &text) {
  help = text.str();
  return *this;
}

Diagnostic &Diagnostic::withNote(Range where, const Twine &text) {
  notes.push_back({where, text.str()});
  return *this;
}

Diagnostic &Diagnostic::withNode(std::string id) {
  nodes.push_back(std::move(id));
  return *this;
}

Diagnostic &Diagnostic::withFix(Safety safety, Range where, const Twine &text) {
  if (!fix)
    fix = Fix{safety};
  fix->safety = std::max(fix->safety, safety);
  fix->edits.push_back({where, text.str()});
  return *this;
}

Diagnostic &Diagnostics::report(Code code, Range range, const Twine &message) {
  // Faults seldom come alone, and a diagnostic is large to move.
  reserve(8);
  return emplace_back(Diagnostic{code, infoOf(code).severity, range, message.str()});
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
  if (!std::is_sorted(begin(), end(), before))
    std::stable_sort(begin(), end(), before);
}

} // namespace dialc
