// The table of codes, for reading.
#pragma once

#include "Basic/Codes.h"

namespace dialc {

/// One line for each code.
void writeCodeList(raw_ostream &out, ArrayRef<CodeInfo> codes);
void writeExplanation(raw_ostream &out, const CodeInfo &code);
/// The manual's page of codes.
void writeCodesAsMarkdown(raw_ostream &out, ArrayRef<CodeInfo> codes);
void writeCodesAsJson(raw_ostream &out, ArrayRef<CodeInfo> codes);

} // namespace dialc
