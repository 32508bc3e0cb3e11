// The texts of one reply as the person gets them: early where that is safe, and each only once.
#pragma once

#include "Session/Secrets.h"
#include "Syntax/ReplyStream.h"

#include "llvm/ADT/StringMap.h"

namespace dialc {

class TextSink {
public:
  virtual ~TextSink() = default;
  /// For an act; or with an empty `node`, for prose.
  virtual std::string newTextId(StringRef node) = 0;
  virtual void showText(StringRef id, StringRef text) = 0;
  virtual void takeBack(ArrayRef<std::string> ids) = 0;
};

class Display {
public:
  Display(TextSink &sink, const Secrets &secrets) : sink(sink), secrets(secrets) {}

  /// With `isLive`, shows at once what the rest of the reply cannot change. The first text that may
  /// hold a reference ends that, so that the texts stay in order.
  void push(StringRef chunk, bool isLive);
  void end();
  StringRef reply() const { return stream.text(); }

  /// For once the reply is accepted: shows the prose before its first act, or all that is left.
  void showProse(bool onlyLeading);
  /// Shows what the person lacks of an act's text. Returns its id.
  std::string showAct(StringRef node, StringRef text);
  void takeAllBack();

private:
  struct Piece {
    /// Empty for prose.
    std::string node;
    bool isLeading;
    std::string id, shown, pending;
  };

  void take(const StreamEvent &event);
  void show(Piece &piece, StringRef text);
  void showSettled(Piece &piece, bool isWhole);

  TextSink &sink;
  const Secrets &secrets;
  ReplyStream stream;
  std::vector<Piece> pieces;
  llvm::StringMap<size_t> pieceOf;
  bool isLive = true;
  bool hasAct = false;
  bool lastIsOpen = false;
};

/// The reply's prose and elements, without its reasoning.
std::string withoutReasoning(StringRef reply);

} // namespace dialc
