#include "Commands/Http/Http.h"

#include "Commands/Destructive.h"
#include "Commands/Http/Lint/Faults.h"
#include "Commands/Slots.h"

namespace dialc {
namespace {

std::optional<Finding> findFault(const MarkedText &marked, HttpRequest &request) {
  std::optional<Finding> fault = readHttpRequest(marked.text, request);
  for (auto find : {findPlaceholder, findBadUrl, findUnusedBody, findBrokenJson})
    fault = fault ? fault : find(marked, request);
  return fault;
}

} // namespace

CommandFacts inspectHttp(StringRef text, ArrayRef<Slot> slots) {
  CommandFacts facts;
  MarkedText marked(text, slots);
  HttpRequest request;
  reportContextVariables(text, facts);
  if (std::optional<Finding> fault = findFault(marked, request); fault && facts.faults.empty())
    facts.faults.push_back(marked.asWritten(std::move(*fault)));
  if (std::optional<SlotMarker> marker = findMarker(request.method);
      marker && marker->slot < slots.size())
    facts.unsafeSlots.push_back({slots[marker->slot].range, "a value would be the request's method",
                                 "write the method out, in a step for each that is possible"});
  else if (isListed(FormKind::Http, request.method))
    facts.destructive =
        Range(0, startsWith(text, "{") ? text.size() : text.take_until(isLineEnd).size());
  if (facts.faults.empty() && !slots.empty())
    noteValuesInDocuments(request, slots, facts);
  return facts;
}

Expected<BoundCommand> bindHttp(StringRef text, ArrayRef<Slot> slots,
                                ArrayRef<std::string> values) {
  if (Error error = refuseToBind(inspectHttp(text, slots)))
    return error;
  MarkedText marked(text, slots);
  BoundCommand bound{marked.text};
  for (const std::string &json : values)
    bound.values.push_back({markerName(bound.values.size()), json});
  if (Error error = buildHttpRequest(bound, [](StringRef) { return std::string(); }).takeError())
    return failure(marked.asWritten({{}, llvm::toString(std::move(error))}).message);
  return bound;
}

std::vector<std::string> findHeaderVariables(StringRef text, ArrayRef<Slot> slots) {
  HttpRequest request;
  std::vector<std::string> names;
  auto add = [&](StringRef, StringRef name) { names.push_back(name.str()); };
  readHttpRequest(MarkedText(text, slots).text, request);
  for (const HttpHeader &header : request.headers)
    forEachHttpVariable(header.value, add);
  forEachHttpVariable(request.login, add);
  return names;
}

} // namespace dialc
