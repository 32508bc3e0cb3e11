#include "IR/LooseJson.h"

#include "Basic/Text.h"
#include "IR/Payload.h"
#include "Syntax/OuterFence.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace dialc {
namespace {

bool isWordByte(char c) {
  return llvm::isAlnum(c) || !llvm::isASCII(c) || StringRef("_$-").contains(c);
}

/// The indentation that layout takes from each line of an element's text.
size_t marginOf(StringRef text) {
  if (!text.take_while(isBlank).contains('\n'))
    return 0;
  size_t margin = npos;
  for (StringRef line : llvm::drop_begin(llvm::split(text, '\n')))
    if (!isAllBlank(line))
      margin = std::min(margin, skipBlanks(line, 0));
  return margin;
}

/// Goes through the tokens, and notes an edit for each slip.
class SlipFinder {
public:
  explicit SlipFinder(StringRef whole) : text(whole), margin(marginOf(whole)) {
    std::optional<OuterFence> fence = findOuterFence(whole);
    if (fence && (fence->language.empty() || startsWithAnyCase(fence->language, "json"))) {
      text = whole.take_front(fence->closer.begin);
      replace(fence->opener.end, "");
    }
    while (at < text.size())
      readToken();
    if (text.size() < whole.size())
      edits.push_back({fence->closer, ""});
  }

  std::vector<Edit> edits;
  /// It has something that stands for what is left out.
  bool hasPlaceholder = false;

private:
  void replace(size_t size, std::string replacement) {
    edits.push_back({{at, at + size}, std::move(replacement)});
    at += size;
  }

  StringRef nextAfter(size_t size) const { return text.substr(skipBlanks(text, at + size), 1); }

  void readToken() {
    StringRef rest = text.substr(at);
    if (rest[0] == '"' || rest[0] == '\'') {
      readString(rest[0]);
    } else if (startsWith(rest, "{{")) {
      at = std::min(text.find("}}", at), text.size());
    } else if (isWordByte(rest[0])) {
      readWord(rest.take_while(isWordByte));
    } else if (rest[0] == ',' && (nextAfter(1) == "}" || nextAfter(1) == "]") &&
               !StringRef("{[,").contains(text.take_front(at).rtrim().take_back())) {
      replace(1, "");
    } else {
      hasPlaceholder |= startsWith(rest, "...") || rest[0] == '?';
      ++at;
    }
  }

  void readWord(StringRef word) {
    StringRef constant = llvm::StringSwitch<StringRef>(word)
                             .Case("True", "true")
                             .Case("False", "false")
                             .Case("None", "null")
                             .Default("");
    bool isEllipsis = word.contains("…");
    if (nextAfter(word.size()) == ":" && !isEllipsis)
      return replace(word.size(), "\"" + word.str() + "\"");
    if (!constant.empty())
      return replace(word.size(), constant.str());
    // A name with no value, as in `{id, style}`.
    StringRef before = text.take_front(at).rtrim().take_back();
    hasPlaceholder |= isEllipsis || ((before == "{" || before == ",") && llvm::isAlpha(word[0]) &&
                                     checkJson(word));
    at += word.size();
  }

  void readString(char mark) {
    auto passMark = [&] { mark == '\'' ? replace(1, "\"") : void(++at); };
    for (passMark(); at < text.size() && text[at] != mark;) {
      StringRef rest = text.substr(at);
      if (startsWith(rest, "\\'") && mark == '\'') {
        replace(2, "'");
      } else if (rest[0] == '"' || rest[0] == '\t') {
        replace(1, rest[0] == '"' ? "\\\"" : "\\t");
      } else if (rest.consume_front("\n") || rest.consume_front("\r\n")) {
        rest = rest.drop_front(std::min(margin, rest.size() - rest.ltrim(" \t").size()));
        replace(text.size() - rest.size() - at, "\\n");
      } else {
        at += rest[0] == '\\' ? 2 : 1;
      }
    }
    if (at < text.size())
      passMark();
  }

  StringRef text;
  size_t margin;
  size_t at = 0;
};

} // namespace

std::vector<Edit> mendJson(StringRef text) {
  std::vector<Edit> edits = SlipFinder(text).edits;
  return checkJsonWithReferences(applyEdits(text, edits)) ? std::vector<Edit>() : edits;
}

bool isJsonSketch(StringRef text) {
  text = trimBlanks(text);
  return (startsWith(text, "{") || startsWith(text, "[")) && SlipFinder(text).hasPlaceholder;
}

} // namespace dialc
