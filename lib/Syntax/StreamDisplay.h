// Makes a stream's events from what the reader tells, and holds back what may be half a tag.
#pragma once

#include "Syntax/ReadListener.h"
#include "Syntax/ReplyStream.h"
#include "Syntax/TextLayout.h"

#include <array>

namespace dialc {

class StreamDisplay final : public ReadListener {
public:
  /// The text of acts is the costly part, which a caller that wants only the prose can do without.
  explicit StreamDisplay(bool showsActText = true) : showsActText(showsActText) {}

  /// Both hold until the next call.
  void showIn(StringRef textSoFar, ReplyStream::Sink newSink) {
    text = textSoFar;
    sink = newSink;
  }

  void prose(Range range, ProseEnd end) override;
  void opened(const Item &element) override;
  void content(Tag tag, Range range, bool mayGrow) override;
  void closed(const Item &element) override;
  void restarted() override;

private:
  using ActCounts = std::array<uint32_t, knownTagCount>;

  struct OpenElement {
    bool isEnvelope = false;
    bool isAct = false;
    bool isShown = false;
    TextLayout layout;
  };

  bool skipFenceCloser(size_t end, bool mayGrow);

  bool showsActText;
  StringRef text;
  ReplyStream::Sink sink;
  std::vector<OpenElement> stack;
  /// The acts so far in the open envelope, and in none.
  ActCounts enclosedCounts{}, looseCounts{};
  /// The id of the open act.
  std::string node;
  std::string buffer;
  /// The text before this offset is dealt with.
  size_t shownUntil = 0;
  /// A growing piece is known to be blank up to here.
  size_t blankUntil = 0;
  /// The opener of the fence around the turn was left out, so its closer is too.
  bool inTurnFence = false;
};

} // namespace dialc
