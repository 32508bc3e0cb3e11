// A value is no syntax of JSON or GraphQL, and leaves no gap in the path of a URL.
#include "Basic/Text.h"
#include "Commands/Shell/Bind/Judgement.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr StringRef nameCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";

/// The first characters of the word that are not blank, after any `name=` or `--flag=`.
std::string startOf(const ShellNode &word, StringRef &name) {
  std::string start;
  for (const ShellNode &part : word.children()) {
    if (!part.is(ShellKind::Text) || start.size() > 16)
      break;
    StringRef text = part.text;
    if (size_t size = text.find_first_not_of(nameCharacters);
        &part == word.first && text.substr(size, 1) == "=") {
      name = text.take_front(size);
      text = text.substr(size + 1);
    }
    for (char c : text.take_front(256))
      if (!isBlank(c))
        start += c;
  }
  return start;
}

/// Follows JSON, and the GraphQL in its member "query"; or GraphQL alone.
class DocumentReader {
public:
  explicit DocumentReader(bool isGraphQl) : isGraphQl(isGraphQl) {}

  void read(char c) {
    if (std::exchange(isEscaped, false)) {
      inInnerString ^= c == '"';
    } else if (inString && c != '"') {
      isEscaped = c == '\\';
      inSelection = inSelection || (c == '{' && lastString == "query");
      string += c;
    } else if (c == '"') {
      if (inString)
        lastString = std::exchange(string, {});
      inString = !inString;
      inSelection = inInnerString = false;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if ((c == '}' || c == ']') && depth > 0) {
      --depth;
    }
  }

  void judge(Judgement &judgement, const ShellNode &part) const {
    if (depth == 0)
      return;
    if (inString ? inSelection && !inInnerString : isGraphQl)
      judgement.demand(Need::Only, part, "is in a GraphQL query; pass it as a variable",
                       nameCharacters);
    else if (inString)
      judgement.demand(Need::Lacks, part, "is in a JSON string; build the JSON with jq --arg",
                       "\"\\\n\r\t");
    else
      judgement.demand(Need::Json, part, "stands for a JSON value; build the JSON with jq --arg");
  }

private:
  bool isGraphQl;
  size_t depth = 0;
  bool inString = false;
  bool isEscaped = false;
  /// The string holds GraphQL, and `inInnerString` says that a string of that is open.
  bool inSelection = false;
  bool inInnerString = false;
  std::string string, lastString;
};

} // namespace

void judgeDocument(Judgement &judgement, const ShellNode &word, Arguments fillers) {
  if (fillers.empty() && (word.first == word.last || !judgement.flow.of(word)))
    return;
  StringRef name = word.is(ShellKind::Assignment) ? word.text : "";
  std::string start = startOf(word, name);
  bool isJson = matchesPattern(R"({"*|["*|[{*)", start);
  bool isGraphQl = !isJson && name.equals_insensitive("query") &&
                   matchesPattern("{*|query*|mutation*|subscription*", start);
  if (!isJson && !isGraphQl)
    return;
  DocumentReader reader(isGraphQl);
  bool isFormat = !fillers.empty();
  for (const ShellNode &part : word.children()) {
    if (!part.is(ShellKind::Text)) {
      reader.judge(judgement, part);
      continue;
    }
    for (size_t at = 0; at < part.text.size(); ++at) {
      StringRef rest = part.text.substr(at);
      if (isFormat && startsWith(rest, "%%")) {
        ++at;
      } else if (rest.front() == '%' && !fillers.empty()) {
        for (const ShellNode &filler : fillers.front().word->children())
          if (startsWith(rest, "%s"))
            reader.judge(judgement, filler);
        fillers = fillers.drop_front();
      } else {
        reader.read(rest.front());
      }
    }
  }
}

void judgeUrl(Judgement &judgement, const ShellNode &word, bool isUrl) {
  if (word.first == word.last)
    return;
  StringRef before;
  for (const ShellNode &part : word.children()) {
    if (!part.is(ShellKind::Text)) {
      bool mayBeEmpty = part.is(ShellKind::Parameter) && part.expansion == Expansion::Default;
      if (isUrl && endsWith(before, "/") && !endsWith(before, "://") && !mayBeEmpty)
        judgement.demand(Need::NotEmpty, part, "is in the path of a URL");
      before = {};
      continue;
    }
    before = part.text;
    size_t end = before.find_last_of("?# \t\n");
    size_t start = before.rfind("://");
    if (start != npos || end != npos)
      isUrl = start != npos && (end == npos || end < start);
  }
}

} // namespace dialc
