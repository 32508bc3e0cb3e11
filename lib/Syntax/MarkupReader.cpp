#include "Syntax/MarkupReader.h"

#include "Syntax/ProseReader.h"

namespace dialc {

// There are few passes: reasoning ends once, and before and after that, `examples` only rises.
Tree readMarkup(StringRef source, Range window, Diagnostics &diagnostics, ReadListener *listener) {
  size_t firstDiagnostic = diagnostics.size();
  for (PassStart start{window.begin};;) {
    ProseReader pass(source, window, /*complete=*/true, start, diagnostics, listener);
    std::optional<PassStart> restart = pass.read();
    if (!restart)
      return pass.finish();
    start = *restart;
    diagnostics.resize(firstDiagnostic);
    if (listener)
      listener->restarted();
  }
}

GrowingMarkupReader::GrowingMarkupReader(ReadListener &listener)
    : listener(listener), pass(std::make_unique<ProseReader>(StringRef(), Range(), false,
                                                             PassStart(), diagnostics, &listener)) {
}

GrowingMarkupReader::~GrowingMarkupReader() = default;

void GrowingMarkupReader::read(StringRef text, bool complete) {
  pass->extend(text, complete);
  while (std::optional<PassStart> restart = pass->read()) {
    listener.restarted();
    diagnostics.clear();
    pass = std::make_unique<ProseReader>(text, Range(0, text.size()), complete, *restart,
                                         diagnostics, &listener);
  }
}

} // namespace dialc
