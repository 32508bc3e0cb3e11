#include "Lsp/Completers.h"
#include "Lsp/HostFacts.h"

namespace dialc::lsp {

Completions completeArguments(const Snapshot &snapshot, size_t offset) {
  std::optional<ArgumentCursor> cursor = argumentCursorAt(snapshot, offset);
  if (!cursor)
    return {};
  const auto &[json, shape] = *cursor;
  std::vector<Offer> strings;
  if (json.isKey) {
    for (bool required : {true, false})
      for (const Shape::Member &member : shape.members)
        if (member.isRequired == required)
          strings.push_back({Offer::Kind::Member, member.name.str(),
                             member.type + (required ? ", required" : ""),
                             member.description.str()});
    return asJsonStrings(snapshot.text(), json, std::move(strings));
  }

  std::vector<std::string> values = shape.values;
  if (llvm::is_contained(shape.typeNames, "boolean"))
    values.insert(values.end(), {"true", "false"});
  std::vector<Offer> literals;
  for (const std::string &written : values) {
    JsonValue value;
    readJson(written, 0, value);
    (value.isString() ? strings : literals).push_back({Offer::Kind::Constant, value.text().str()});
  }
  Completions result = asJsonStrings(snapshot.text(), json, std::move(strings));
  if (!json.isQuoted)
    llvm::append_range(result.offers, literals);
  return result;
}

} // namespace dialc::lsp
