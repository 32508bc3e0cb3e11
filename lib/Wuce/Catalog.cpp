#include "Wuce/Catalog.h"

#include "Basic/JsonWriter.h"
#include "Basic/Locator.h"
#include "Basic/Scan.h"
#include "Basic/Text.h"
#include "IR/Values.h"

#include <map>

namespace dialc {
namespace {

using Entry = Catalog::Entry;

class CatalogReader {
public:
  explicit CatalogReader(StringRef json) : json(json) {}

  Expected<std::vector<Entry>> read() {
    JsonValue root;
    if (std::optional<JsonFault> fault = readJson(json, 4, root))
      return fail(json.substr(fault->offset), fault->message);
    const JsonValue *actions = root.find("actions");
    if (!actions || !actions->isArray() || root.members.size() != 1)
      return fail(root.written, R"(a catalog is {"actions": [ … ]})");
    std::vector<Entry> entries;
    for (const JsonValue &action : actions->members)
      if (Error error = readEntry(action, entries.emplace_back()))
        return error;
    return entries;
  }

private:
  Error fail(StringRef place, const Twine &message) const {
    Position position = Locator(json).locate(place.data() - json.data());
    return failure(Twine(position.line) + ":" + Twine(position.column) + ": " + message);
  }

  Error readEntry(const JsonValue &action, Entry &entry) const {
    static constexpr StringRef texts[] = {"domain", "type", "env", "command"};
    for (const JsonValue &field : action.members)
      if (action.isObject() && field.key != "keys" && !llvm::is_contained(texts, field.key))
        return fail(field.writtenKey, "unknown key " + quote(field.key));
    for (StringRef name : texts)
      if (action.stringAt(name).empty())
        return fail(action.written, "an action needs a string " + quote(name));
    entry = {action.stringAt("domain").str(), action.stringAt("type").str(),
             action.stringAt("env").str()};

    StringRef command = action.stringAt("command");
    std::vector<Entry::Slot> declared;
    const JsonValue *keys = action.find("keys");
    if (keys && !keys->isObject())
      return fail(keys->written, "'keys' is an object that gives each key's quoting");
    for (const JsonValue &key : keys ? ArrayRef<JsonValue>(keys->members) : ArrayRef<JsonValue>()) {
      const Quoting *quoting = llvm::find_if(
          allQuotings(), [&](const Quoting &known) { return known.name == key.string; });
      if (quoting == allQuotings().end())
        return fail(key.written,
                    "unknown quoting " + quote(key.text()) + "; use " + quotingNames());
      if (!command.contains("{" + key.key.str() + "}"))
        return fail(key.writtenKey,
                    "the command has no {" + key.key + "}, so the value would be lost");
      if (llvm::is_contained(entry.keys, key.key))
        return fail(key.writtenKey, quote(key.key) + " is repeated");
      declared.push_back({key.key.str(), quoting});
      entry.keys.push_back(key.key.str());
    }
    splitCommand(command, declared, entry);
    return Error::success();
  }

  static std::string quotingNames() {
    std::vector<std::string> names;
    for (const Quoting &quoting : allQuotings())
      names.push_back(quoting.name.str());
    return listOf(names, "or");
  }

  static void splitCommand(StringRef command, ArrayRef<Entry::Slot> declared, Entry &entry) {
    while (!command.empty()) {
      const auto *slot = llvm::find_if(declared, [&](const Entry::Slot &candidate) {
        return command.front() == '{' && command.consume_front("{" + candidate.key + "}");
      });
      if (slot != declared.end()) {
        entry.slots.push_back(*slot);
      } else {
        (entry.slots.empty() ? entry.start : entry.slots.back().after) += command.front();
        command = command.drop_front();
      }
    }
  }

  StringRef json;
};

std::optional<Command> render(const Entry &entry, const JsonValue &meta) {
  if (meta.members.size() != entry.keys.size())
    return std::nullopt;
  Command command{entry.env, entry.start};
  for (const Entry::Slot &slot : entry.slots) {
    const JsonValue *value = meta.find(slot.key);
    std::optional<std::string> written = value ? slot.quoting->write(*value) : std::nullopt;
    if (!written)
      return std::nullopt;
    for (size_t brace : findBracesToEscape(*written))
      command.literalBraces.push_back(command.text.size() + brace);
    command.text.append(*written).append(slot.after);
  }
  return command;
}

/// An `exec` holds a command as DIAL has it, so its references count unless it lists their braces.
std::optional<Command> readExec(StringRef domain, const JsonValue &meta) {
  const JsonValue *text = meta.find("command");
  const JsonValue *braces = meta.find("literalBraces");
  if (!text || !text->isString() || meta.members.size() != (braces && braces->isArray() ? 2 : 1))
    return std::nullopt;
  Command command{domain.str(), text->string.str()};
  size_t first = 0;
  for (const JsonValue &brace : braces ? ArrayRef(braces->members) : ArrayRef<JsonValue>()) {
    size_t at = 0;
    if (brace.written.getAsInteger(10, at) || at < first || text->string.substr(at, 1) != "{")
      return std::nullopt;
    command.literalBraces.push_back(at);
    first = at + 1;
  }
  return command;
}

/// The JSON value at the start of `text`, which is left after the slot.
std::optional<std::string> readSlot(const Entry::Slot &slot, bool isLast, StringRef &text) {
  // The fixed text may also occur inside the value. A command with more is left as `exec`.
  constexpr int mostTries = 64;
  size_t end =
      isLast ? text.size() - std::min(text.size(), slot.after.size()) : text.find(slot.after);
  for (int tries = 0; tries < mostTries && end != npos && startsWith(text.substr(end), slot.after);
       ++tries) {
    std::string json = slot.quoting->read(text.take_front(end));
    JsonValue value;
    if (!readJson(json, 0, value) && slot.quoting->write(value) == text.take_front(end).str()) {
      text = text.drop_front(end + slot.after.size());
      return json;
    }
    end = text.find(slot.after, end + 1);
  }
  return std::nullopt;
}

std::optional<std::string> readMeta(const Entry &entry, StringRef text) {
  if (!text.consume_front(entry.start))
    return std::nullopt;
  std::map<StringRef, std::string> values;
  for (const Entry::Slot &slot : entry.slots) {
    std::optional<std::string> value = readSlot(slot, &slot == &entry.slots.back(), text);
    if (!value)
      return std::nullopt;
    values[slot.key] = std::move(*value);
  }
  return jsonObject([&](JsonWriter &json) {
    for (StringRef key : entry.keys)
      json.key(key).raw(values[key]);
  });
}

} // namespace

std::vector<size_t> findBracesToEscape(StringRef value) {
  std::vector<size_t> offsets;
  for (size_t at = value.find('{'); at != npos; at = value.find('{', at + 1))
    if (StringRef rest = value.substr(at + 1);
        startsWith(rest, "{") ||
        (valuePathAt(rest).contains('.') && !endsWith(value.take_front(at), "{")))
      offsets.push_back(at);
  return offsets;
}

Error Catalog::add(StringRef json) {
  Expected<std::vector<Entry>> entries = CatalogReader(json).read();
  if (!entries)
    return entries.takeError();
  added.insert(added.begin(), entries->begin(), entries->end());
  return Error::success();
}

void Catalog::search(function_ref<bool(const Entry &)> visit) const {
  static const std::vector<Entry> builtIn = llvm::cantFail(CatalogReader(
#include "schema/wuce-actions.json.inc"
                                                               )
                                                               .read());
  if (llvm::none_of(added, visit))
    llvm::find_if(builtIn, visit);
}

std::optional<Command> Catalog::commandFor(StringRef domain, StringRef type,
                                           const JsonValue &meta) const {
  std::optional<Command> command = type == "exec" ? readExec(domain, meta) : std::nullopt;
  if (!command)
    search([&](const Entry &entry) {
      if (isSameName(entry.type, type) && entry.domain == domain)
        command = render(entry, meta);
      return command.has_value();
    });
  if (command && findNonXml(command->text) != npos)
    command.reset();
  return command;
}

std::optional<Command> Catalog::commandFor(const Action &action) const {
  JsonValue meta;
  if (!action.meta.empty() && (readJson(action.meta, 2, meta) || !meta.isObject()))
    return std::nullopt;
  return commandFor(action.domain, action.type, meta);
}

Action Catalog::actionFor(const Command &command) const {
  std::optional<Action> found;
  search([&](const Entry &entry) {
    if (std::optional<std::string> meta =
            entry.env == command.env ? readMeta(entry, command.text) : std::nullopt)
      if (Action action{entry.domain, entry.type, std::move(*meta)}; commandFor(action) == command)
        found = std::move(action);
    return found.has_value();
  });
  if (found)
    return std::move(*found);
  return {command.env, "exec", jsonObject([&](JsonWriter &json) {
            json.key("command").string(command.text);
            if (!command.literalBraces.empty())
              json.key("literalBraces").array([&] {
                for (size_t brace : command.literalBraces)
                  json.number(static_cast<int64_t>(brace));
              });
          })};
}

std::vector<const Entry *> Catalog::entriesFor(StringRef domain, StringRef type) const {
  std::vector<const Entry *> entries;
  search([&](const Entry &entry) {
    if (entry.domain == domain && entry.type == type)
      entries.push_back(&entry);
    return false;
  });
  return entries;
}

} // namespace dialc
