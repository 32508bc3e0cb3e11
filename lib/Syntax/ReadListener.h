// What the reader tells while it reads, for those who show a reply before it is whole.
#pragma once

#include "Syntax/Tree.h"

namespace dialc {

/// A piece of text that may still grow is told again, with the same beginning, when it has grown.
/// An item is valid only during the call.
class ReadListener {
public:
  enum class ProseEnd : uint8_t { MayGrow, Final, BeforeFencedElement };

  virtual ~ReadListener() = default;

  /// Text outside elements, comments and reasoning.
  virtual void prose(Range range, ProseEnd end) = 0;
  /// The element has its attributes, and no content yet.
  virtual void opened(const Item &element) = 0;
  /// Text or the inside of CDATA, in the innermost open element. A piece that is all blank and may
  /// grow can still turn out to be layout, and is then not told again.
  virtual void content(Tag tag, Range range, bool mayGrow) = 0;
  virtual void closed(const Item &element) = 0;
  /// Nothing that was told so far holds.
  virtual void restarted() = 0;
};

} // namespace dialc
