#include "Commands/Http/GraphQl.h"
#include "Commands/Http/Lint/Faults.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

void forEachString(const JsonValue &value, function_ref<void(StringRef)> visit) {
  if (value.isString())
    visit(value.string);
  for (const JsonValue &member : value.members)
    forEachString(member, visit);
}

} // namespace

void noteValuesInDocuments(const HttpRequest &request, ArrayRef<Slot> slots, CommandFacts &facts) {
  auto report = [&](StringRef text, const char *message, const char *help) {
    for (auto marker = findMarker(text); marker; marker = findMarker(text, marker->range.end))
      if (marker->slot < slots.size() && !slots[marker->slot].isNumber)
        facts.unsafeSlots.push_back({slots[marker->slot].range, message, help});
  };
  auto checkGraphQl = [&](StringRef text) {
    if (isGraphQl(text))
      report(text, "a value would be syntax of this GraphQL",
             R"(name a $variable in the query, and give the value in "variables")");
  };
  auto checkFields = [&](StringRef fields) {
    for (StringRef field : llvm::split(fields, '&'))
      checkGraphQl(percentDecode(replaceAll(field.split('=').second, "+", " ")));
  };
  checkFields(StringRef(request.url).split('?').second);
  if (!request.body)
    return;
  checkGraphQl(*request.body);
  if (kindOfBody(request) == BodyKind::Form)
    checkFields(*request.body);
  std::string json = replaceMarkers(*request.body, [&](const SlotMarker &marker, bool inString) {
    return inString ? request.body->substr(marker.range.begin, marker.range.size()) : "0";
  });
  JsonValue body;
  readJson(json, maxJsonDepth, body);
  forEachString(body, [&](StringRef text) {
    checkGraphQl(text);
    if (startsWith(text, "{\"") || startsWith(text, "[{\"") || startsWith(text, "[\""))
      report(text, "a value would be syntax of the JSON that this string holds",
             "make that JSON with json.dumps in a python step, and use the step's output here");
  });
}

} // namespace dialc
