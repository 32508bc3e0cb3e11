// The reader of a flow stops at its first fault, so the words of the other steps come from the
// tolerant walk too.
#include "IR/NameList.h"
#include "Lsp/Completers.h"

namespace dialc::lsp {
namespace {

/// Visits each string that is, or is listed in, the field of some step, with that step's index.
void forEachValue(StringRef text, size_t offset, StringRef field,
                  function_ref<void(StringRef step, StringRef value)> visit) {
  forEachJsonWord(text, {0, text.size()}, offset, [&](const JsonWord &word) {
    if (!word.isKey && word.isQuoted && word.path.size() > 1 && word.path[1] == field)
      visit(word.path[0], text.slice(word.range.begin, word.range.end));
  });
}

StringRef ownValue(StringRef text, size_t offset, const JsonCursor &cursor, StringRef field) {
  StringRef own;
  forEachValue(text, offset, field, [&](StringRef step, StringRef value) {
    if (step == cursor.path[0])
      own = value;
  });
  return own;
}

std::vector<Offer> offerEvents(const Snapshot &snapshot, size_t offset, const JsonCursor &cursor) {
  bool observes = cursor.path[1] == "observe";
  std::vector<Offer> offers;
  forEachValue(snapshot.text(), offset, observes ? "yield" : "observe",
               [&](StringRef step, StringRef list) {
                 if (step != cursor.path[0] && !list.contains('\\'))
                   for (const ListedName &name : splitNames(list))
                     offers.push_back({Offer::Kind::Event, name.text.str()});
               });
  if (observes)
    for (const std::string &name : llvm::concat<const std::string>(
             snapshot.settings.options.externals, snapshot.compilation.externals))
      offers.push_back({Offer::Kind::Event, name, "the host fires it"});
  return offers;
}

} // namespace

Completions completeInJsonWuce(const Snapshot &snapshot, size_t offset) {
  StringRef text = snapshot.text();
  std::optional<JsonCursor> cursor = jsonCursorAt(text, {0, text.size()}, offset);
  if (!cursor || cursor->path.empty())
    return {};
  const Catalog &catalog = snapshot.settings.catalog;
  auto own = [&](StringRef field) { return ownValue(text, offset, *cursor, field); };
  StringRef field = cursor->path.size() > 1 ? StringRef(cursor->path[1]) : StringRef();
  std::vector<Offer> offers;
  if (cursor->isKey && cursor->path.size() == 1) {
    offers = offerAttributes(Vocabulary::of(Language::Wuce)[Tag::WuceStep],
                             [](StringRef) { return false; });
  } else if (cursor->isKey) {
    if (field == "actionMeta" && cursor->path.size() == 2)
      offers = offerMetaKeys(catalog, own("actionDomain"), own("actionType"));
  } else if (field == "observe" || field == "yield") {
    offers = offerEvents(snapshot, offset, *cursor);
    if (cursor->isQuoted)
      cursor->range = listedNameAt(text, cursor->range, offset);
  } else {
    offers = offerFromCatalog(catalog, field, own("actionDomain"));
  }
  return asJsonStrings(text, *cursor, std::move(offers));
}

} // namespace dialc::lsp
