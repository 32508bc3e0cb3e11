// One diagnostic as dialc's own JSON, which the `json` format and the `--jsonl` filter share.
#pragma once

#include "Basic/JsonWriter.h"
#include "Report/Format.h"

namespace dialc {

void writeDiagnostic(JsonWriter &json, const Diagnostic &diagnostic, const Source &source,
                     Locator &locator);

} // namespace dialc
