// What the host's description says of a place in a turn, for completion and hover alike.
#pragma once

#include "Host/Shape.h"
#include "IR/Calls.h"
#include "Lsp/JsonCursor.h"
#include "Lsp/Snapshot.h"

namespace dialc::lsp {

/// The values that the host has for `env`, `to` or `render`; null if it lists none.
const HostDescription::Names *hostNamesFor(const Settings &settings, StringRef attribute);

/// The longest start of the path that is an input of the host; empty if none is.
StringRef inputAt(const Settings &settings, StringRef path);

/// "({title: string})".
std::string argumentsText(const HostAction &action);

struct ArgumentCursor {
  JsonCursor json;
  /// What may stand at the cursor's path.
  Shape shape;
};

/// Nothing unless the offset is in the arguments of an action that the host describes.
std::optional<ArgumentCursor> argumentCursorAt(const Snapshot &snapshot, size_t offset);

} // namespace dialc::lsp
