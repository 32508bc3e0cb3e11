#include "Analysis/JsonText.h"

#include "Basic/Text.h"
#include "IR/Payload.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

namespace dialc {

void checkJsonText(const Item &envelope, Diagnostics &diagnostics) {
  std::string buffer;
  for (const Item &item : envelope.descendants()) {
    bool isPayload = item.tag == Tag::Payload;
    if ((isPayload ? !isJsonPayload(item) : item.tag != Tag::Declare) || item.boundsGuessed)
      continue;
    StringRef text = decodedText(item, buffer);
    std::optional<JsonFault> fault =
        isPayload || looksLikeJson(text) ? checkJson(text) : std::nullopt;
    if (!fault)
      continue;

    Range range(sourceOffset(item, fault->offset),
                sourceOffset(item, fault->offset + characterAt(text, fault->offset).size()));
    Code code = isPayload ? Code::InvalidPayload : Code::BrokenJson;
    if (fault->kind == JsonFault::Kind::TooDeep)
      code = Code::Limit;
    if (isPayload && fault->offset == skipBlanks(text, 0))
      fault->help += R"(; if the payload is not JSON, say so with type="text/plain")";
    diagnostics
        .report(code, isAllBlank(text) ? item.nameRange() : range,
                Twine(isPayload ? "the payload" : "the declared value") +
                    (code == Code::Limit ? " is refused: " : " is not valid JSON: ") +
                    fault->message)
        .withHelp(fault->help);
  }
}

} // namespace dialc
