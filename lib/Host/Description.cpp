#include "Host/Description.h"

#include "Basic/Locator.h"
#include "Basic/Source.h"
#include "Basic/Text.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

const JsonValue *hintOf(const JsonValue &tool, StringRef name) {
  const JsonValue *hints = tool.find("annotations");
  return hints ? hints->find(name) : nullptr;
}

/// Whether an `outputSchema` is the object that MCP's servers put around a plain text. The result
/// is then that text.
bool wrapsText(const JsonValue &output) {
  ArrayRef<JsonValue> members = membersAt(output, "properties");
  return members.size() == 1 && members[0].stringAt("type") == "string" &&
         (members[0].key == "result" || members[0].key == "content");
}

/// The array of tools, or else why there is none.
std::pair<const JsonValue *, SchemaRemark> findTools(const JsonValue &root) {
  if (const JsonValue *error = root.find("error"))
    return {nullptr,
            {error->writtenKey,
             "this is an error, not a list of tools: " +
                 quote(error->isObject() ? error->stringAt("message") : error->text())}};
  const JsonValue &result = root.find("result") ? *root.find("result") : root;
  const JsonValue &tools = result.find("tools") ? *result.find("tools") : result;
  if (!tools.isArray())
    return {nullptr, {tools.written, R"(expected {"tools": [...]}, or an array of tools)"}};
  return {&tools, {}};
}

} // namespace

HostAction::HostAction(const JsonValue &tool, const JsonValue &inputSchema, Patterns &patterns,
                       const UnknownMembers &unknownMembers)
    : name(tool.stringAt("name")), description(tool.stringAt("description")),
      isReadOnly(isTrue(hintOf(tool, "readOnlyHint"))),
      isDestructive(!isReadOnly && !isFalse(hintOf(tool, "destructiveHint"))), tool(tool),
      schema(inputSchema, patterns), unknownMembers(unknownMembers) {}

Error HostDescription::addActions(StringRef json, StringRef origin, ListedBy listedBy) {
  json.consume_front(utf8ByteOrderMark);
  Document &document = documents.emplace_back(Document{json.str()});
  StringRef text = document.text;
  Locator locator(text);
  auto at = [&](size_t offset, const Twine &message) {
    Position position = locator.locate(offset);
    return printable(
        (origin + ":" + Twine(position.line) + ":" + Twine(position.column) + ": " + message)
            .str());
  };
  auto placed = [&](const SchemaRemark &remark) {
    return at(remark.place.begin() - text.begin(), remark.message);
  };

  if (std::optional<JsonFault> fault = readJson(text, maxJsonDepth, document.root))
    return failure(at(fault->offset, "not valid JSON: " + fault->message + "; " + fault->help));
  auto [tools, whyNot] = findTools(document.root);
  if (!tools)
    return failure(placed(whyNot));
  std::vector<SchemaRemark> unenforced;
  if (listedBy == ListedBy::Server)
    addServerTools(*tools, unenforced);
  else
    for (const JsonValue &tool : tools->members)
      if (std::optional<SchemaRemark> fault = addAction(tool, false, unenforced))
        return failure(placed(*fault));

  llvm::MapVector<StringRef, SmallVector<StringRef, 1>> places;
  for (const SchemaRemark &remark : unenforced)
    places[remark.message].push_back(remark.place);
  for (const auto &[what, all] : places) {
    std::string others =
        all.size() > 1 ? ", here and in " + countOf(all.size() - 1, "more place") : "";
    warnings.push_back(placed({all.front(), (what + " is not enforced" + others).str()}));
  }
  return Error::success();
}

void HostDescription::addServerTools(const JsonValue &tools,
                                     std::vector<SchemaRemark> &unenforced) {
  llvm::DenseSet<StringRef> seen;
  for (const JsonValue &tool : tools.members) {
    StringRef name = tool.stringAt("name");
    size_t remarkCount = unenforced.size();
    std::optional<SchemaRemark> fault = addAction(tool, seen.insert(name).second, unenforced);
    if (const JsonValue *execution = tool.find("execution");
        execution && execution->stringAt("taskSupport") == "required")
      fault = {execution->written, "it runs only as an MCP task, which dialc does not support"};
    if (!fault)
      continue;
    unenforced.resize(remarkCount);
    unusable[name] = fault->message;
    warnings.push_back(printable("the MCP tool " + quote(name.empty() ? tool.written : name) +
                                 " cannot be used: " + fault->message));
  }
  std::erase_if(listed, [&](const HostAction *action) { return unusable.contains(action->name); });
  indices.clear();
  for (size_t index = 0; index < listed.size(); ++index)
    indices[listed[index]->name] = index;
}

StringRef HostDescription::whyUnusable(StringRef name) const {
  auto found = unusable.find(name);
  return found == unusable.end() ? StringRef() : StringRef(found->second);
}

std::optional<SchemaRemark> HostDescription::addAction(const JsonValue &tool, bool mayReplace,
                                                       std::vector<SchemaRemark> &unenforced) {
  StringRef name = tool.stringAt("name");
  if (name.empty())
    return SchemaRemark{tool.written, R"(a tool must be an object with a "name")"};
  const JsonValue *inputSchema = tool.find("inputSchema");
  // To pass over a schema under another API's name would let any arguments through.
  for (StringRef other : {"input_schema", "parameters", "schema"})
    if (const JsonValue *misnamed = inputSchema ? nullptr : tool.find(other))
      return SchemaRemark{misnamed->writtenKey, R"(in MCP this is called "inputSchema")"};

  auto earlier = indices.find(name);
  if (earlier != indices.end()) {
    if (compactJson(listed[earlier->second]->tool.written) == compactJson(tool.written))
      return std::nullopt;
    if (!mayReplace)
      return SchemaRemark{tool.find("name")->written,
                          "there is already a different action called " + quote(name)};
  }
  static const JsonValue anything{.kind = JsonValue::Kind::Boolean, .written = "true"};
  HostAction &action =
      storage.emplace_back(tool, inputSchema ? *inputSchema : anything, patterns, unknownMembers);
  if (std::optional<SchemaRemark> fault = action.schema.scan(unenforced))
    return SchemaRemark{fault->place, "in the schema of " + quote(name) + ", " + fault->message};
  // dialc judges no result by its schema, so a fault there costs only the check of references.
  if (const JsonValue *output = tool.find("outputSchema");
      output && !output->isNull() && !wrapsText(*output)) {
    std::vector<SchemaRemark> ignored;
    if (std::optional<SchemaRemark> fault =
            action.output.emplace(*output, patterns).scan(ignored)) {
      unenforced.push_back({fault->place, "the broken 'outputSchema' of " + quote(name)});
      action.output.reset();
    }
  }
  if (auto [entry, isNew] = indices.try_emplace(name, listed.size()); isNew)
    listed.push_back(&action);
  else
    listed[entry->second] = &action;
  return std::nullopt;
}

std::string toolListOf(ArrayRef<std::string> tools) {
  return "{\"tools\": [\n" + llvm::join(tools, ",\n") + "\n]}\n";
}

const HostAction *HostDescription::findAction(StringRef name) const {
  auto found = indices.find(name);
  return found == indices.end() ? nullptr : listed[found->second];
}

} // namespace dialc
