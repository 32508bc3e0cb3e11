// What must hold for any input. The property tests and the fuzzers share these. Each gives what
// went wrong, or an empty string.
#pragma once

#include "Frontend/Compilation.h"

namespace dialc {

Compilation compileText(StringRef text, StringRef name = "test.dial",
                        const Settings &settings = {});

/// Without the faults inside commands, so that any text can stand in a step.
Compilation compileAnyCommands(StringRef text, StringRef name, const Settings &settings = {});

/// Its diagnostics can be printed in each format, and the next two hold.
std::string judgeMarkup(StringRef text);
/// A stream shows the same for it whole and a byte at a time.
std::string judgeStream(StringRef text);
/// What `fmt` makes of it has the same plan, and is formatted. Nothing if `fmt` or `plan` refuses
/// it.
std::optional<std::string> judgeFormatting(StringRef text, StringRef name = "test.dial");
/// If it converts to DIAL, it comes back with the same fields.
std::string judgeJsonWuce(StringRef text);
/// If it converts to either WUCE, it comes back with the same steps.
std::string judgeBlock(StringRef text);
/// Each `{{v}}` is a slot. What `check` accepts can be bound, and no value is spliced.
std::string judgeSqlStep(StringRef text);
/// Likewise, and the lines stay where they are.
std::string judgePythonStep(StringRef text);
/// Likewise, and the request is http or https, with headers of one line.
std::string judgeHttpStep(StringRef text);
/// As the log of test/Run/Inputs/waiting.dial, it is refused, or the turn goes on from it.
std::string judgeSessionLog(StringRef text);
/// Its findings lie within it; and if it can be bound, the guarded script parses and keeps its
/// lines.
std::string judgeShell(StringRef text);
/// As a state file of version 1, it is refused or migrated.
std::string judgeStateFile(StringRef text);

} // namespace dialc
