// The table of diagnostic codes. Its rows are in Codes.def.
#pragma once

#include "Basic/LLVM.h"

#include <cstdint>

namespace dialc {

enum class Severity : uint8_t { Warning, Error };

enum class Code : uint8_t {
#define CODE(id, ...) id,
#include "Basic/Codes.def"
#undef CODE
};

struct CodeInfo {
  Code code;
  StringRef name;
  Severity severity;
  StringRef summary;
  StringRef explanation;
  /// The arguments of `dialc` that give this code on `wrong`, and nothing on `right`.
  StringRef command;
  StringRef wrong;
  StringRef right;
};

ArrayRef<CodeInfo> allCodes();
inline const CodeInfo &infoOf(Code code) { return allCodes()[std::to_underlying(code)]; }
/// The error suggests the nearest code.
Expected<Code> parseCode(StringRef name);
StringRef nameOf(Severity severity);

/// A diagnostic of the code `cause` hides those of the code `hidden` that lie within its subject.
struct Hiding {
  Code cause, hidden;
};
ArrayRef<Hiding> allHidings();

/// Whether the code means that nobody can tell what the input says. These cannot be turned off.
bool makesUnreadable(Code code);

} // namespace dialc
