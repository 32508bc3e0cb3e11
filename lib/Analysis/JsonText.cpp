#include "Analysis/JsonText.h"

#include "Basic/Text.h"
#include "IR/Calls.h"
#include "IR/LooseJson.h"
#include "IR/Payload.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

const Item *actAfter(const Item &item, const Item &envelope) {
  const Item *next = item.descendants().end();
  while (next < envelope.descendants().end() && !isAct(next->tag))
    next = next->descendants().end();
  return next < envelope.descendants().end() ? next : nullptr;
}

void reportFault(const Item &item, StringRef text, JsonFault fault, Diagnostics &diagnostics) {
  bool isPayload = item.tag == Tag::Payload;
  Range range(sourceOffset(item, fault.offset),
              sourceOffset(item, fault.offset + characterAt(text, fault.offset).size()));
  Code code = isPayload ? Code::InvalidPayload : Code::BrokenJson;
  if (fault.kind == JsonFault::Kind::TooDeep)
    code = Code::Limit;
  if (isPayload && fault.offset == skipBlanks(text, 0))
    fault.help += R"(; if the payload is not JSON, say so with type="text/plain")";
  Diagnostic &broken =
      diagnostics
          .report(code, isAllBlank(text) ? item.nameRange() : range,
                  Twine(isPayload ? "the payload" : "the declared value") +
                      (code == Code::Limit ? " is refused: " : " is not valid JSON: ") +
                      fault.message)
          .withHelp(fault.help);
  // A declare's broken JSON is valid as text, so mending it would change a turn that can run.
  addTextFix(broken, isPayload ? Safety::Safe : Safety::Guess, item, mendJson(text));
}

} // namespace

void checkJsonText(const Item &envelope, bool isExample, Diagnostics &diagnostics) {
  std::string buffer;
  // The pass HostCalls checks these.
  const Item *arguments = nullptr;
  for (const Item &item : envelope.descendants()) {
    if (item.tag == Tag::Suggest || (item.tag == Tag::Step && item.firstChild(Tag::Payload)))
      arguments = callOf(item, item.tag == Tag::Suggest ? actAfter(item, envelope) : nullptr)
                      .value_or(Call())
                      .holder;
    if (&item == arguments)
      continue;
    bool isPayload = item.tag == Tag::Payload;
    if ((isPayload ? !isJsonPayload(item) : item.tag != Tag::Declare) || item.boundsGuessed)
      continue;
    StringRef text = decodedText(item, buffer);
    std::optional<JsonFault> fault =
        isPayload || looksLikeJson(text) ? checkJsonWithReferences(text) : std::nullopt;
    if (fault && !(isExample && isJsonSketch(text)))
      reportFault(item, text, *fault, diagnostics);
  }
}

} // namespace dialc
