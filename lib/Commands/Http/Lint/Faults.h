// The faults of a request that can be read. Each function has a file of its own in this folder.
#pragma once

#include "Commands/Http/MarkedText.h"

namespace dialc {

/// A `<name>` in the URL or a header would be sent as it is.
std::optional<Finding> findPlaceholder(const MarkedText &marked, const HttpRequest &request);
/// The URL is not whole, or holds a `$NAME`.
std::optional<Finding> findBadUrl(const MarkedText &marked, const HttpRequest &request);
/// A GET or a HEAD has a body.
std::optional<Finding> findUnusedBody(const MarkedText &marked, const HttpRequest &request);
std::optional<Finding> findBrokenJson(const MarkedText &marked, const HttpRequest &request);

/// Adds each slot that stands in a GraphQL operation, or in JSON that a JSON string holds.
void noteValuesInDocuments(const HttpRequest &request, ArrayRef<Slot> slots, CommandFacts &facts);

} // namespace dialc
