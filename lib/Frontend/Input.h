// One text to compile, and what its caller knows about it.
#pragma once

#include "Basic/Diagnostic.h"

namespace dialc {

class ReadListener;

enum class InputKind : uint8_t {
  /// JSON WUCE if the text opens as an array of objects, and otherwise a reply.
  Detect,
  /// Prose with envelopes of DIAL or XML WUCE in it.
  Reply,
  /// A Markdown document. Each code block is an example, checked on its own.
  Markdown,
  JsonWuce,
};

struct Input {
  Source source;
  /// An `encoding` or `limit` error. The text is then good only for showing where it is.
  Diagnostics faults;
  InputKind kind = InputKind::Detect;
  /// Events that the host fires for this input, besides those in the settings.
  std::vector<std::string> externals;
  /// It is told what the reader finds in a reply. Lent by the caller.
  ReadListener *listener = nullptr;
};

/// For text that is UTF-8 whatever it declares, such as a string from JSON. Moves a byte-order mark
/// into the source's encoding, and reports an invalid byte, a NUL or a text that is too large.
Input checkedInput(Source source, InputKind kind = InputKind::Detect);

/// Stands for a text of more than `maxSourceBytes`.
Input oversizedInput(std::string name);

} // namespace dialc
