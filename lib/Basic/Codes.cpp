#include "Basic/Codes.h"

#include "Basic/Failure.h"
#include "Basic/Speller.h"
#include "Basic/Text.h"

namespace dialc {

ArrayRef<CodeInfo> allCodes() {
  // An example starts on the line after its opening quote.
  static constexpr CodeInfo table[] = {
#define CODE(id, name, severity, summary, explanation, command, wrong, right)                      \
  {Code::id, name, Severity::severity, summary, explanation, command, &(wrong)[1], &(right)[1]},
#include "Basic/Codes.def"
#undef CODE
  };
  return table;
}

ArrayRef<Hiding> allHidings() {
  static constexpr Hiding table[] = {
      {Code::AmbiguousOutcome, Code::OutcomeByOrder},
      {Code::AmbiguousOutcome, Code::IgnoredAnswer},
      {Code::AmbiguousOutcome, Code::UnusedAnswer},
      {Code::UnknownValue, Code::UnusedAnswer},
      {Code::ScopeLeak, Code::IgnoredAnswer},
      {Code::IgnoredAnswer, Code::UnconfirmedDestructive},
  };
  return table;
}

Expected<Code> parseCode(StringRef name) {
  for (const CodeInfo &info : allCodes())
    if (info.name == name)
      return info.code;
  StringRef near = Speller().nearest(name, allCodes().size(),
                                     [](size_t index) { return allCodes()[index].name; });
  return failure(
      "unknown code " + quote(name) + "; " +
      (near.empty() ? "'dialc explain' lists them all" : "did you mean " + quote(near) + "?"));
}

StringRef nameOf(Severity severity) { return severity == Severity::Error ? "error" : "warning"; }

bool makesUnreadable(Code code) {
  return code == Code::Syntax || code == Code::Truncated || code == Code::Encoding ||
         code == Code::Limit || code == Code::AmbiguousEscape;
}

} // namespace dialc
