#include "Conversation/Display.h"

#include "Basic/Text.h"
#include "Syntax/MarkupReader.h"

namespace dialc {
namespace {

class KeptParts final : public ReadListener {
public:
  explicit KeptParts(StringRef source) : source(source) {}

  void prose(Range range, ProseEnd) override { keep(range); }
  void opened(const Item &) override { ++depth; }
  void content(Tag, Range, bool) override {}
  void closed(const Item &element) override {
    if (--depth == 0)
      keep(element.range);
  }
  void restarted() override { *this = KeptParts(source); }

  std::string text;

private:
  void keep(Range range) {
    text += source.slice(std::max<size_t>(range.begin, keptUntil), range.end);
    keptUntil = range.end;
  }

  StringRef source;
  size_t keptUntil = 0;
  size_t depth = 0;
};

} // namespace

std::string withoutReasoning(StringRef reply) {
  reply.consume_front(utf8ByteOrderMark);
  KeptParts parts(reply);
  Diagnostics ignored;
  readMarkup(reply, {0, reply.size()}, ignored, &parts);
  return trimBlanks(parts.text).str();
}

void Display::push(StringRef chunk, bool live) {
  isLive &= live;
  stream.push(chunk, [&](const StreamEvent &event) { take(event); });
}

void Display::end() {
  stream.end([&](const StreamEvent &event) { take(event); });
}

void Display::take(const StreamEvent &event) {
  using Kind = StreamEvent::Kind;
  if (event.kind == Kind::Reset)
    return takeAllBack();
  if (lastIsOpen && (event.kind == Kind::Act || pieces.back().node != event.node)) {
    showSettled(pieces.back(), true);
    lastIsOpen = false;
  }
  hasAct |= event.kind != Kind::Prose;
  if (event.kind == Kind::Act)
    return;
  if (!std::exchange(lastIsOpen, true)) {
    pieceOf[event.node] = pieces.size();
    pieces.push_back({event.node.str(), !hasAct});
  }
  pieces.back().pending += event.text;
  showSettled(pieces.back(), false);
}

void Display::show(Piece &piece, StringRef text) {
  if (text.empty())
    return;
  if (piece.id.empty())
    piece.id = sink.newTextId(piece.node);
  piece.shown += text;
  sink.showText(piece.id, text);
}

void Display::showSettled(Piece &piece, bool isWhole) {
  if (!isLive)
    return;
  StringRef text = piece.pending;
  if (piece.node.empty()) {
    // The blank space around prose is layout.
    text = piece.shown.empty() ? trimBlanks(text) : text.rtrim();
  } else if (size_t brace = text.find('{'); brace != npos) {
    text = text.take_front(brace);
    isLive = isWhole = false;
  }
  std::string rest = text.str();
  std::string masked = isWhole ? secrets.mask(std::exchange(rest, {})) : secrets.takeMasked(rest);
  piece.pending.erase(0, text.end() - piece.pending.data() - rest.size());
  show(piece, masked);
}

void Display::showProse(bool onlyLeading) {
  isLive = true;
  for (Piece &piece : pieces)
    if (piece.node.empty() && (piece.isLeading || !onlyLeading))
      showSettled(piece, true);
}

std::string Display::showAct(StringRef node, StringRef text) {
  Piece piece{node.str()};
  // An act that repeats is a new text each time.
  if (auto found = pieceOf.find(node); found != pieceOf.end())
    std::swap(piece, pieces[found->second]);
  if (!text.consume_front(piece.shown))
    sink.takeBack(std::exchange(piece.id, {}));
  if (piece.id.empty())
    piece.id = sink.newTextId(node);
  show(piece, text);
  return piece.id;
}

void Display::takeAllBack() {
  std::vector<std::string> ids;
  for (Piece &piece : std::exchange(pieces, {}))
    if (!piece.id.empty())
      ids.push_back(std::move(piece.id));
  pieceOf.clear();
  hasAct = lastIsOpen = false;
  if (!ids.empty())
    sink.takeBack(ids);
}

} // namespace dialc
