#include "Frontend/Directives.h"

#include "Basic/Failure.h"
#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace dialc {
namespace {

bool isDirective(const Item &item) {
  return item.tag == Tag::Comment &&
         startsWith(item.text.substr(skipBlanks(item.text, 0)), "dialc:");
}

} // namespace

Directives::Directives(const Tree &tree) {
  if (tree.commentCount > 0 && llvm::any_of(tree.root().descendants(), isDirective))
    readChildren(tree.root());
}

void Directives::readChildren(const Item &parent) {
  SmallVector<const Item *> waiting;
  auto flush = [&](const Item *next) {
    for (const Item *comment : waiting)
      read(*comment, next);
    waiting.clear();
  };
  for (const Item &child : parent.children()) {
    if (isDirective(child)) {
      waiting.push_back(&child);
    } else if (isElement(child.tag)) {
      flush(&child);
      readChildren(child);
    }
  }
  flush(nullptr);
}

void Directives::read(const Item &comment, const Item *next) {
  SmallVector<StringRef> words;
  // A reason may follow, in parentheses.
  llvm::SplitString(comment.text.split("dialc:").second.split(" (").first, words, " \t\r\n,");
  if (words.size() < 2 || (words[0] != "ignore" && words[0] != "external"))
    return malformed.push_back(comment.range);
  for (StringRef word : llvm::drop_begin(words)) {
    size_t begin =
        comment.range.begin + StringRef("<!--").size() + (word.data() - comment.text.data());
    (words[0] == "ignore" ? ignores : externals)
        .push_back({word, {begin, begin + word.size()}, next});
  }
}

std::vector<std::string> Directives::externalsOf(const Item &envelope) const {
  auto word = llvm::partition_point(
      externals, [&](const Word &w) { return w.range.begin < envelope.range.begin; });
  while (word != externals.begin() && std::prev(word)->next == &envelope)
    --word;
  std::vector<std::string> names;
  for (; word != externals.end() && word->range.begin < envelope.range.end; ++word)
    names.push_back(word->text.str());
  return names;
}

bool Directives::suppress(Diagnostics &diagnostics, size_t first,
                          function_ref<bool(Range)> wasChecked) {
  // For each code, the outermost elements that it is ignored in, by their end.
  std::map<StringRef, std::map<uint32_t, Word *>> covered;
  auto findCovering = [&](StringRef code, uint32_t offset) -> Word * {
    auto &elements = covered[code];
    auto found = elements.upper_bound(offset);
    return found != elements.end() && found->second->next->range.begin <= offset ? found->second
                                                                                 : nullptr;
  };
  for (Word &ignore : ignores)
    if (ignore.next && !findCovering(ignore.text, ignore.next->range.begin))
      covered[ignore.text][ignore.next->range.end] = &ignore;
  bool removedError = false;
  auto isIgnored = [&](const Diagnostic &diagnostic) {
    Word *ignore = makesUnreadable(diagnostic.code)
                       ? nullptr
                       : findCovering(infoOf(diagnostic.code).name, diagnostic.range.begin);
    if (!ignore)
      return false;
    ignore->used = true;
    removedError |= diagnostic.severity == Severity::Error;
    return true;
  };
  if (!ignores.empty())
    diagnostics.eraseIf(first, isIgnored);

  for (const Word &ignore : ignores) {
    if (ignore.used || !wasChecked(ignore.next ? ignore.next->range : ignore.range))
      continue;
    // Only a flag starts a linter, so most checks cannot tell whether this comment is needed.
    if (ignore.next && ignore.text == infoOf(Code::Lint).name)
      continue;
    Expected<Code> code = parseCode(ignore.text);
    diagnostics
        .report(Code::UnusedSuppression, ignore.range,
                !code                    ? llvm::toString(code.takeError())
                : makesUnreadable(*code) ? quote(ignore.text) + " cannot be turned off"
                : !ignore.next
                    ? "no element follows this comment"
                    : "there is no " + quote(ignore.text) + " to ignore in the next element")
        .withHelp("remove it, or put it right before the element at fault");
  }
  for (Range comment : malformed)
    diagnostics.report(Code::UnusedSuppression, comment, "dialc does not understand this comment")
        .withHelp("write 'dialc: ignore CODE' or 'dialc: external NAME'");
  return removedError;
}

} // namespace dialc
