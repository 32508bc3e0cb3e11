#include "Lsp/JsonCursor.h"

#include "Basic/Text.h"
#include "Syntax/Json.h"

namespace dialc::lsp {
namespace {

constexpr ByteSet bareBytes([](char c) {
  return !isBlank(c) && !std::string_view("{}[]:,\"<").contains(c);
});

class JsonWalker {
public:
  JsonWalker(StringRef text, size_t cursor, function_ref<void(const JsonWord &)> visit)
      : text(text), cursor(cursor), visit(visit) {}

  void walk(size_t at) {
    while (at <= text.size() && levels.size() <= maxJsonDepth) {
      char next = at < text.size() ? text[at] : ' ';
      if (bareBytes.has(next) || (at == cursor && !isAfterValue)) {
        at = readBare(at);
      } else if (next == '"') {
        at = readString(at);
      } else {
        readPunctuation(next);
        ++at;
      }
    }
  }

private:
  struct Level {
    bool isObject;
    size_t index = 0;
    /// In an object, whether a key and its colon have been read, and their value has not.
    bool wantsValue = false;
  };

  size_t readBare(size_t begin) {
    size_t end = bareBytes.skip(text, begin);
    if (end == begin) {
      // The cursor's own empty word changes nothing for what follows.
      cursor = npos;
      report({begin, end}, false, false);
      return end;
    }
    readWord({begin, end}, false, false);
    return end;
  }

  size_t readString(size_t quote) {
    size_t end = quote + 1;
    while (end < text.size() && text[end] != '"' && !isLineEnd(text[end]))
      end = std::min(end + (text[end] == '\\' ? 2 : 1), text.size());
    // A quote that a word follows opens the next string.
    bool isClosed = end < text.size() && text[end] == '"' &&
                    (end + 1 == text.size() || !bareBytes.has(text[end + 1]));
    if (!isClosed && quote < cursor && cursor <= end)
      end = std::min(bareBytes.skip(text, cursor), end);
    readWord({quote + 1, end}, true, isClosed);
    return end + isClosed;
  }

  bool wantsKey() const {
    return !levels.empty() && levels.back().isObject && !levels.back().wantsValue;
  }

  void report(Range range, bool isQuoted, bool isClosed) {
    std::tie(word.range, word.isKey, word.isQuoted, word.isClosed) =
        std::tuple(range, wantsKey(), isQuoted, isClosed);
    if (!word.isKey)
      return visit(word);
    std::string key = std::move(word.path.back());
    word.path.pop_back();
    visit(word);
    word.path.push_back(std::move(key));
  }

  void readWord(Range range, bool isQuoted, bool isClosed) {
    report(range, isQuoted, isClosed);
    if (word.isKey)
      word.path.back() = text.slice(range.begin, range.end);
    endValue();
  }

  void endValue() {
    isAfterValue = true;
    if (!levels.empty())
      levels.back().wantsValue = false;
  }

  void readPunctuation(char mark) {
    if (mark == '{' || mark == '[') {
      levels.push_back({mark == '{'});
      word.path.emplace_back(mark == '[' ? "0" : "");
      isAfterValue = false;
    } else if (levels.empty()) {
      return;
    } else if (mark == '}' || mark == ']') {
      levels.pop_back();
      word.path.pop_back();
      endValue();
    } else if (mark == ':' || mark == ',') {
      Level &level = levels.back();
      level.wantsValue = mark == ':';
      isAfterValue = false;
      if (mark == ',' && !level.isObject)
        word.path.back() = std::to_string(++level.index);
    }
  }

  StringRef text;
  size_t cursor;
  function_ref<void(const JsonWord &)> visit;
  std::vector<Level> levels;
  JsonWord word{};
  bool isAfterValue = false;
};

} // namespace

void forEachJsonWord(StringRef text, Range window, size_t cursor,
                     function_ref<void(const JsonWord &)> visit) {
  JsonWalker(text.take_front(window.end), cursor, visit).walk(window.begin);
}

std::optional<JsonCursor> jsonCursorAt(StringRef text, Range window, size_t offset) {
  std::optional<JsonCursor> cursor;
  forEachJsonWord(text, window, offset, [&](const JsonWord &word) {
    if (!cursor && word.range.contains({offset, offset}))
      cursor = {word};
  });
  if (cursor && cursor->isKey)
    forEachJsonWord(text, window, offset, [&](const JsonWord &word) {
      if (word.isKey && word.range != cursor->range && word.path == cursor->path)
        cursor->otherKeys.push_back(text.slice(word.range.begin, word.range.end));
    });
  return cursor;
}

} // namespace dialc::lsp
