#include "Basic/JsonWriter.h"
#include "IR/NameList.h"
#include "Lsp/Completers.h"

#include "llvm/ADT/StringSet.h"

namespace dialc::lsp {
namespace {

Completions completeAnywhere(const Snapshot &snapshot, size_t offset) {
  if (snapshot.compilation.kind == InputKind::JsonWuce)
    return completeInJsonWuce(snapshot, offset);
  if (std::optional<TagCursor> cursor = tagCursorAt(snapshot.text(), offset))
    return completeInTag(snapshot, *cursor, offset);
  if (std::optional<Completions> references = completeReference(snapshot, offset))
    return std::move(*references);
  return completeArguments(snapshot, offset);
}

} // namespace

Completions complete(const Snapshot &snapshot, size_t offset) {
  Completions result = completeAnywhere(snapshot, offset);
  if (!touches(result.range, offset) || snapshot.textOf(result.range).find_first_of("\r\n") != npos)
    return {{offset, offset}};
  llvm::StringSet<> seen;
  llvm::erase_if(result.offers, [&](const Offer &offer) {
    return offer.label.empty() || !seen.insert(offer.label).second;
  });
  return result;
}

Range listedNameAt(StringRef text, Range list, size_t offset) {
  for (const ListedName &name : splitNames(text.slice(list.begin, list.end))) {
    Range range(list.begin + name.range.begin, list.begin + name.range.end);
    // A `+` that was just typed is read as part of the name before it.
    bool followsPlus = offset == range.end && name.text.back() == '+';
    if (touches(range, offset) && !followsPlus)
      return range;
  }
  return {offset, offset};
}

std::vector<Offer> offerAttributes(const ElementRule &element,
                                   function_ref<bool(StringRef)> isPresent) {
  std::vector<Offer> offers;
  for (bool required : {true, false})
    for (const AttributeRule &rule : element.attributes)
      if (rule.required == required && !isPresent(rule.name))
        offers.push_back({Offer::Kind::Attribute, rule.name.str(), required ? "required" : "",
                          rule.documentation.str()});
  return offers;
}

std::vector<Offer> offerFromCatalog(const Catalog &catalog, StringRef field, StringRef domain) {
  std::vector<Offer> offers;
  catalog.search([&](const Catalog::Entry &entry) {
    if (field == "actionDomain")
      offers.push_back({Offer::Kind::Constant, entry.domain});
    else if (field == "actionType" && (domain.empty() || domain == entry.domain))
      offers.push_back({Offer::Kind::Action, entry.type, entry.domain});
    return false;
  });
  if (field == "actionType")
    offers.push_back({Offer::Kind::Action, "exec", "a command as it is"});
  return offers;
}

std::vector<Offer> offerMetaKeys(const Catalog &catalog, StringRef domain, StringRef type) {
  std::vector<Offer> offers;
  if (type == "exec")
    offers.push_back({Offer::Kind::Member, "command"});
  for (const Catalog::Entry *entry : catalog.entriesFor(domain, type))
    for (const std::string &key : entry->keys)
      offers.push_back({Offer::Kind::Member, key});
  return offers;
}

Completions asJsonStrings(StringRef text, const JsonCursor &cursor, std::vector<Offer> offers) {
  llvm::erase_if(offers, [&](const Offer &offer) {
    return llvm::is_contained(cursor.otherKeys, offer.label);
  });
  bool wantsColon =
      cursor.isKey && !cursor.isClosed && text.substr(skipBlanks(text, cursor.range.end), 1) != ":";
  for (Offer &offer : offers) {
    std::string quoted = jsonString(offer.label);
    offer.insertion =
        StringRef(quoted).drop_front(cursor.isQuoted).drop_back(cursor.isClosed).str() +
        (wantsColon ? ": " : "");
  }
  return {cursor.range, std::move(offers)};
}

} // namespace dialc::lsp
