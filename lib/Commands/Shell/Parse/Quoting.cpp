#include "Commands/Shell/Parse/Quoting.h"

#include "Basic/Text.h"
#include "Commands/Shell/Parse/Tree.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

void appendText(std::vector<WordPiece> &pieces, StringRef text) {
  if (pieces.empty() || pieces.back().kind != WordPiece::Kind::Text)
    pieces.push_back({WordPiece::Kind::Text, ""});
  pieces.back().text += text;
}

std::optional<PlainWord> plainWord(const ShellScript &script, const ShellNode &node) {
  if (!node.is(ShellKind::Word))
    return std::nullopt;
  PlainWord word{node.range, {}, script.unquoted(node).str()};
  for (const ShellNode &part : node.children()) {
    if (part.is(ShellKind::Text)) {
      appendText(word.pieces, part.text);
    } else if (part.is(ShellKind::Slot)) {
      if (StringRef prefix = slotPrefix(script, part); !prefix.empty())
        appendText(word.pieces, prefix);
      word.pieces.push_back({WordPiece::Kind::Slot, "", part.slot});
    } else if (part.is(ShellKind::Parameter) && !part.first && shellNameSize(part.text) > 0 &&
               part.expansion == Expansion::Value) {
      word.pieces.push_back({WordPiece::Kind::Variable, part.text.str()});
    } else {
      return std::nullopt;
    }
  }
  return word;
}

} // namespace

std::optional<std::vector<PlainWord>> plainWords(StringRef text, ArrayRef<Slot> slots) {
  ShellScript script(text, slots);
  const ShellNode *pipeline = script.root().first;
  if (script.fault || !pipeline || pipeline->next || pipeline->joint != Joint::Sequence)
    return std::nullopt;
  const ShellNode *command = pipeline->first;
  if (!command || !command->is(ShellKind::Simple) || command->range != pipeline->range)
    return std::nullopt;
  std::vector<PlainWord> words;
  for (const ShellNode &node : command->children()) {
    std::optional<PlainWord> word = plainWord(script, node);
    if (!word)
      return std::nullopt;
    words.push_back(std::move(*word));
  }
  return words;
}

std::string shellQuote(StringRef text) {
  static constexpr ByteSet plain(
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_/.,:@%+-");
  if (!text.empty() && plain.hasAll(text))
    return text.str();
  return llvm::join_items(
      "", "'", text.contains('\'') ? StringRef(replaceAll(text, "'", "'\\''")) : text, "'");
}

} // namespace dialc
