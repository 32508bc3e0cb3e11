#include "Run/Context.h"

#include "Basic/JsonWriter.h"
#include "IR/ContextKeys.h"
#include "IR/Payload.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {

void Context::set(StringRef key, std::string json) {
  ++changes;
  if (json.empty())
    entries.erase(key.str());
  else
    entries[key.str()] = {std::move(json), changes};
}

void Context::setAll(const Context &other) {
  for (const auto &[key, entry] : other.entries)
    entries[key] = {entry.json, changes + entry.setAt};
  changes += other.changes;
}

std::string Context::fillIn(StringRef prose) const {
  std::string filled;
  const char *copied = prose.begin();
  forEachPlaceholder(prose, [&](StringRef whole, StringRef key) {
    if (auto entry = entries.find(std::string_view(key)); entry != entries.end())
      filled.append(std::exchange(copied, whole.end()), whole.begin())
          .append(textOfJson(entry->second.json));
  });
  return std::move(filled.append(copied, prose.end()));
}

std::string Context::asJson() const {
  return jsonObject([&](JsonWriter &json) {
    for (const auto &[key, entry] : entries)
      json.key(key).raw(entry.json);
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
    std::string text = textOfJson(entry->second.json);
    size_t size = variable->first.size() + text.size();
    if (isNew && size <= std::min(largest, room) && !StringRef(text).contains('\0')) {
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

std::string textOfJson(StringRef json) {
  JsonValue value;
  return json.startswith("\"") && !readJson(json, 0, value) ? value.string.str() : json.str();
}

} // namespace dialc
