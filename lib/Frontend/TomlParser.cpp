#include "Frontend/TomlParser.h"

namespace dialc {
namespace {

constexpr size_t mostKeyParts = 8;

/// The offset of the first dot that is one too many for a key; npos if there is none.
size_t findLongKey(StringRef text) {
  size_t parts = 1;
  for (size_t at = 0; at < text.size(); ++at)
    if (text[at] == '"' || text[at] == '\'')
      at = skipTomlString(text, at) - 1;
    else if (text[at] == '#')
      at = std::min(text.find('\n', at), text.size()) - 1;
    else if (text[at] == '\n' || text[at] == '=' || text[at] == ',')
      parts = 1;
    else if (text[at] == '.' && ++parts > mostKeyParts)
      return at;
  return npos;
}

} // namespace

size_t skipTomlString(StringRef text, size_t at) {
  char mark = text[at];
  std::string closer(startsWith(text.substr(at), std::string(3, mark)) ? 3 : 1, mark);
  for (at += closer.size(); at < text.size() && !startsWith(text.substr(at), closer);)
    at += mark == '"' && text[at] == '\\' ? 2 : 1;
  // A long string may end in quotes of its own.
  return std::min(closer.size() == 1 ? at + 1 : text.find_first_not_of(mark, at), text.size());
}

toml::parse_result parseToml(StringRef text) {
  size_t at = findLongKey(text);
  if (at == npos)
    return toml::parse(std::string_view(text));
  toml::source_position line{static_cast<toml::source_index>(text.take_front(at).count('\n') + 1),
                             1};
  return toml::parse_result(
      toml::parse_error("a key may have at most " + std::to_string(mostKeyParts) + " parts", line));
}

} // namespace dialc
