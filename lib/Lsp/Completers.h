// The parts of completion, one for each kind of place. Each has a file of its name.
#pragma once

#include "Lsp/Completion.h"
#include "Lsp/JsonCursor.h"
#include "Lsp/TagCursor.h"

namespace dialc::lsp {

Completions completeInTag(const Snapshot &snapshot, const TagCursor &cursor, size_t offset);
Completions completeInJsonWuce(const Snapshot &snapshot, size_t offset);
/// Nothing unless the cursor follows `{{`.
std::optional<Completions> completeReference(const Snapshot &snapshot, size_t offset);
Completions completeArguments(const Snapshot &snapshot, size_t offset);

// What several of them share.

/// The name under the cursor in the value of an `observe` or a `yield`; it may be empty.
Range listedNameAt(StringRef text, Range list, size_t offset);

/// The element's attributes that `isPresent` denies, required ones first.
std::vector<Offer> offerAttributes(const ElementRule &element,
                                   function_ref<bool(StringRef)> isPresent);

/// The catalog's values for `actionDomain`, or for `actionType` in a domain.
std::vector<Offer> offerFromCatalog(const Catalog &catalog, StringRef field, StringRef domain);

/// The keys of an action's `actionMeta`.
std::vector<Offer> offerMetaKeys(const Catalog &catalog, StringRef domain, StringRef type);

/// Gives the offers the quotes that the word lacks, and a key its colon. Drops the keys that its
/// object has.
Completions asJsonStrings(StringRef text, const JsonCursor &cursor, std::vector<Offer> offers);

} // namespace dialc::lsp
