#include "Session/Context.h"

#include "Basic/JsonWriter.h"
#include "Commands/Slots.h"
#include "IR/ContextKeys.h"
#include "IR/Payload.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

struct FlawText {
  StringRef name, description;
};

constexpr FlawText flawTexts[] = {{"", ""},
                                  {"masked", "holds a secret, and so was not kept for a later run"},
                                  {"cut", "was too long to keep whole; write it to a file instead"},
                                  {"not-text", "is not UTF-8 text; write it to a file instead"},
                                  {"incomplete", "was made from a value that was missing"},
                                  {"pretended", "is known only in a real run"}};

} // namespace

StringRef nameOf(Flaw flaw) { return flawTexts[static_cast<size_t>(flaw)].name; }

StringRef describe(Flaw flaw) { return flawTexts[static_cast<size_t>(flaw)].description; }

std::optional<Flaw> flawNamed(StringRef name) {
  for (const FlawText &text : flawTexts)
    if (text.name == name)
      return static_cast<Flaw>(&text - flawTexts);
  return std::nullopt;
}

void Context::set(StringRef key, Value value, bool fromHost) {
  ++changes;
  if (value.json.empty())
    entries.erase(key.str());
  else
    entries[key.str()] = {std::move(value), fromHost, changes};
}

const Context::Entry *Context::find(StringRef key) const {
  auto found = entries.find(std::string_view(key));
  return found == entries.end() ? nullptr : &found->second;
}

const Context::Entry *Context::findVariable(StringRef name) const {
  const Entry *newest = nullptr;
  for (const auto &[key, entry] : entries)
    if (key.size() + StringRef("DIAL_").size() == name.size() && variableFor(key) == name &&
        (!newest || entry.setAt > newest->setAt))
      newest = &entry;
  return newest;
}

std::string Context::asJson() const {
  return jsonObject([&](JsonWriter &json) {
    for (const auto &[key, entry] : entries)
      if (entry.value.flaw == Flaw::None)
        json.key(key).raw(entry.value.json);
  });
}

std::map<std::string, std::optional<std::string>> Context::variables() const {
  // Linux refuses to start a program with a variable over 128 KiB, or about 2 MiB of them in all.
  constexpr size_t largest = 32 << 10;
  size_t room = 512 << 10;
  // The newest first: it wins where `file-name` and `file_name` meet, and is surest of room.
  std::map<size_t, const decltype(entries)::value_type *, std::greater<>> byAge;
  for (const auto &entry : entries)
    byAge[entry.second.setAt] = &entry;
  std::map<std::string, std::optional<std::string>> variables;
  for (const auto &[age, entry] : byAge) {
    auto [variable, isNew] = variables.try_emplace(variableFor(entry->first));
    std::string text = valueText(entry->second.value.json);
    size_t size = variable->first.size() + text.size();
    if (isNew && entry->second.value.flaw == Flaw::None && size <= std::min(largest, room) &&
        !StringRef(text).contains('\0')) {
      room -= size;
      variable->second = std::move(text);
    }
  }
  return variables;
}

std::string declaredValue(const Item &declare) {
  std::vector<std::string> payloads;
  for (const Item &child : declare.children())
    if (child.tag == Tag::Payload)
      payloads.push_back(payloadAsJson(child));
  if (!payloads.empty())
    return payloads.size() == 1 ? payloads.front() : "[" + llvm::join(payloads, ",") + "]";
  std::string buffer;
  std::optional<StringRef> json = declaredJson(declare, buffer);
  return json ? compactJson(*json) : jsonString(textValue(declare, buffer));
}

} // namespace dialc
