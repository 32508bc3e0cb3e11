#include "Session/Context.h"

#include "Basic/JsonWriter.h"
#include "Commands/Slots.h"
#include "Host/Assertion.h"
#include "IR/ContextKeys.h"
#include "Syntax/Json.h"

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

/// For keys with the same variable. Each byte that is no ASCII is a `_` there, but two words in
/// another script are no spellings of one.
bool isSameKey(StringRef a, StringRef b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char left, char right) {
    return left == right || (llvm::isASCII(left) && llvm::isASCII(right));
  });
}

} // namespace

StringRef nameOf(Flaw flaw) { return flawTexts[std::to_underlying(flaw)].name; }

StringRef describe(Flaw flaw) { return flawTexts[std::to_underlying(flaw)].description; }

std::optional<Flaw> flawNamed(StringRef name) {
  for (const FlawText &text : flawTexts)
    if (text.name == name)
      return static_cast<Flaw>(&text - flawTexts);
  return std::nullopt;
}

void Context::unset(StringRef key) {
  auto found = entries.find(std::string_view(key));
  if (found == entries.end())
    return;
  spellings[variableFor(key)].erase(rankOf(found->second));
  if (found->second.setAt <= pinned)
    retired.push_back({found->first, std::move(found->second), changes});
  entries.erase(found);
}

void Context::set(StringRef key, Value value, bool fromHost) {
  if (!fromHost && findHostEntry(key))
    return;
  ++changes;
  unset(key);
  if (value.json.empty())
    return;
  std::map<Rank, std::string> &keys = spellings[variableFor(key)];
  if (fromHost)
    for (const auto &[rank, other] : std::map(keys))
      if (!rank.first && isSameKey(key, other))
        unset(other);
  const Entry &entry = entries[key.str()] = {std::move(value), fromHost, changes};
  keys[rankOf(entry)] = key;
}

const Context::Entry *Context::find(StringRef key) const {
  auto found = entries.find(std::string_view(key));
  return found == entries.end() ? findHostEntry(key) : &found->second;
}

const Context::Entry *Context::findHostEntry(StringRef key) const {
  if (auto keys = spellings.find(variableFor(key)); keys != spellings.end())
    for (auto host = keys->second.lower_bound({true, 0}); host != keys->second.end(); ++host)
      if (isSameKey(key, host->second))
        return &entries.find(host->second)->second;
  return nullptr;
}

const Context::Entry *Context::findVariable(StringRef name) const {
  auto keys = spellings.find(std::string_view(name));
  return keys == spellings.end() || keys->second.empty() ? nullptr
                                                         : find(keys->second.rbegin()->second);
}

std::map<StringRef, const Context::Entry *> Context::entriesAt(size_t version) const {
  std::map<StringRef, const Entry *> found;
  for (const auto &[key, entry] : entries)
    if (entry.setAt <= version)
      found.emplace_hint(found.end(), key, &entry);
  for (const Retired &old : llvm::reverse(retired)) {
    if (old.replacedAt <= version)
      break;
    if (old.entry.setAt <= version)
      found[old.key] = &old.entry;
  }
  return found;
}

std::string Context::handover(const Secrets &secrets, ArrayRef<StringRef> secretKeys) const {
  return jsonObject([&](JsonWriter &json) {
    std::vector<StringRef> hostKeys;
    for (const auto &[key, entry] : entries) {
      if (key == hostKeysMember || llvm::is_contained(secretKeys, key))
        continue;
      if (const Value &value = entry.value;
          value.flaw == Flaw::None && (secrets.empty() || secrets.mask(value.json) == value.json))
        json.key(key).raw(value.json);
      if (entry.fromHost)
        hostKeys.emplace_back(key);
    }
    if (!hostKeys.empty())
      json.key(hostKeysMember).strings(hostKeys);
  });
}

Context Context::fromHandover(const JsonValue &object) {
  std::set<StringRef> hostKeys;
  if (const JsonValue *list = object.find(hostKeysMember))
    for (const JsonValue &key : list->members)
      hostKeys.insert(key.string);
  Context context;
  for (const JsonValue &member : object.members)
    if (member.key != hostKeysMember)
      context.set(member.key, {member.written.str()}, hostKeys.erase(member.key) > 0);
  for (StringRef key : hostKeys)
    context.set(key, {jsonString(Secrets::maskFor(key)), Flaw::Masked}, true);
  return context;
}

std::string Context::asJson(size_t version) const {
  return jsonObject([&](JsonWriter &json) {
    for (auto [key, entry] : entriesAt(version))
      if (entry->value.flaw == Flaw::None)
        json.key(key).raw(entry->value.json);
  });
}

/// Linux refuses to start a program with a variable over 128 KiB, or about 2 MiB of them in all.
std::optional<std::string> Context::variableText(StringRef name, const Value &value) {
  constexpr size_t largest = 32 << 10;
  // An escape has at most six bytes for one, so a longer value need not be decoded.
  if (value.flaw != Flaw::None || value.json.size() > 6 * largest)
    return std::nullopt;
  std::string text = valueText(value.json);
  bool fits = name.size() + text.size() <= largest && !text.contains('\0');
  return fits ? std::optional(std::move(text)) : std::nullopt;
}

std::map<std::string, std::optional<std::string>> Context::variables(size_t version) const {
  size_t room = 512 << 10;
  // The first in rank wins where `file-name` and `file_name` meet, and is surest of room.
  std::map<Rank, std::pair<StringRef, const Value *>, std::greater<>> ranked;
  for (auto [key, entry] : entriesAt(version))
    ranked[rankOf(*entry)] = {key, &entry->value};
  std::map<std::string, std::optional<std::string>> variables;
  for (auto [key, value] : llvm::make_second_range(ranked)) {
    auto [variable, isNew] = variables.try_emplace(variableFor(key));
    std::optional<std::string> text = isNew ? variableText(variable->first, *value) : std::nullopt;
    if (size_t size = text ? variable->first.size() + text->size() : SIZE_MAX; size <= room) {
      room -= size;
      variable->second = std::move(text);
    }
  }
  return variables;
}

bool isSameJson(StringRef a, StringRef b) {
  JsonValue left, right;
  return a == b || (!readJson(a, maxJsonDepth, left) && !readJson(b, maxJsonDepth, right) &&
                    canonicalJson(left) == canonicalJson(right));
}

} // namespace dialc
