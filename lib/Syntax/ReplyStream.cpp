#include "Syntax/ReplyStream.h"

#include "Basic/Text.h"
#include "Syntax/MarkupReader.h"
#include "Syntax/StreamDisplay.h"

namespace dialc {

class ReplyStream::State {
public:
  StringRef text() const { return buffers.empty() ? StringRef() : StringRef(buffers.back()); }

  void append(StringRef chunk) {
    constexpr size_t leastCapacity = 4096;
    constexpr size_t mostBytes = maxSourceBytes + utf8ByteOrderMark.size() + 1;
    chunk = chunk.take_front(mostBytes - text().size());
    size_t size = text().size() + chunk.size();
    if (buffers.empty() || size > buffers.back().capacity()) {
      std::string larger;
      larger.reserve(std::clamp(2 * size, leastCapacity, mostBytes));
      larger += text();
      buffers.push_back(std::move(larger));
    }
    buffers.back() += chunk;
  }

  void read(Sink sink, bool complete) {
    assert(!ended);
    ended = complete;
    StringRef readable = wholeCharacters();
    readable.consume_front(utf8ByteOrderMark);
    display.showIn(readable, sink);
    reader.read(readable, complete);
  }

private:
  StringRef wholeCharacters() {
    static constexpr ByteSet ascii([](unsigned char byte) { return byte > 0 && byte < 0x80; });
    StringRef all = text();
    for (;;) {
      validSize = ascii.skip(all, validSize);
      Character next = decodeAt(all, validSize);
      if (next.point == Character::invalid || next.point == 0)
        return all.take_front(validSize);
      validSize += next.bytes.size();
    }
  }

  /// The last holds the text. The tree points into the others, which are together no larger.
  std::vector<std::string> buffers;
  size_t validSize = 0;
  bool ended = false;
  StreamDisplay display;
  GrowingMarkupReader reader{display};
};

ReplyStream::ReplyStream() : state(std::make_unique<State>()) {}
ReplyStream::~ReplyStream() = default;

void ReplyStream::push(StringRef chunk, Sink sink) {
  state->append(chunk);
  state->read(sink, /*complete=*/false);
}

void ReplyStream::end(Sink sink) { state->read(sink, /*complete=*/true); }

StringRef ReplyStream::text() const { return state->text(); }

StringRef ReplyStream::source() const {
  StringRef source = text();
  source.consume_front(utf8ByteOrderMark);
  return source;
}

} // namespace dialc
