#include "Host/Shape.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace dialc {
namespace {

using SchemaSet = llvm::SetVector<const JsonValue *>;

/// Adds all the schemas that may judge the same value as one of these.
SchemaSet withBranches(const ArgumentSchema &whole, SchemaSet schemas) {
  for (size_t index = 0; index < schemas.size(); ++index)
    for (const JsonValue &member : whole.keywordsOf(*schemas[index])) {
      Keyword keyword = keywordOf(member);
      if (const JsonValue *target = whole.targetOf(member))
        schemas.insert(target);
      else if (keyword >= Keyword::AllOf && keyword <= Keyword::Else && keyword != Keyword::Not &&
               keyword != Keyword::If)
        for (const JsonValue &branch : oneOrMany(member))
          schemas.insert(&branch);
    }
  return schemas;
}

const JsonValue *schemaBelow(const JsonValue &schema, StringRef key) {
  const JsonValue *properties = schema.find("properties");
  if (const JsonValue *own = properties ? properties->find(key) : nullptr)
    return own;
  size_t index = 0;
  const JsonValue *element = key.getAsInteger(10, index) ? nullptr : schemaOfElement(schema, index);
  return element ? element : schema.find("additionalProperties");
}

StringRef descriptionOf(const SchemaSet &schemas) {
  for (const JsonValue *schema : schemas)
    if (StringRef description = schema->stringAt("description"); !description.empty())
      return description;
  return {};
}

std::string literal(const JsonValue &value) {
  return value.isString() ? jsonString(value.string) : compactJson(value.written);
}

class TypeWriter {
public:
  TypeWriter(const ArgumentSchema &whole, bool withNotes, StringRef ownName = "Arguments")
      : whole(whole), withNotes(withNotes), ownName(ownName) {}

  std::string write(const JsonValue &schema) {
    if (isFalse(&schema))
      return "never";
    std::vector<std::string> parts;
    if (std::string own = ownType(schema); !own.empty())
      parts.push_back(own + (isTrue(schema.find("nullable")) ? "|null" : ""));
    for (const JsonValue &member : whole.keywordsOf(schema)) {
      Keyword keyword = keywordOf(member);
      if (const JsonValue *target = whole.targetOf(member))
        parts.push_back(refer(*target));
      else if (keyword == Keyword::AllOf)
        parts.push_back(join(member.members, " & "));
      else if (keyword == Keyword::AnyOf || keyword == Keyword::OneOf)
        parts.push_back(join(member.members, "|"));
    }
    std::string text = parts.empty() ? "any" : llvm::join(parts, " & ");
    return withNotes ? text + notesOn(schema) : text;
  }

  /// The schemas that `write` called by a name.
  llvm::MapVector<const JsonValue *, std::string> definitions;

private:
  std::string join(ArrayRef<JsonValue> schemas, StringRef separator) {
    std::vector<std::string> parts;
    for (const JsonValue &schema : schemas)
      parts.push_back(write(schema));
    return llvm::join(parts, separator);
  }

  std::string refer(const JsonValue &target) {
    if (!withNotes && !membersAt(target, "enum").empty())
      return ownType(target);
    std::string &name = definitions[&target];
    if (name.empty()) {
      name = &target == &whole.root ? ownName.str() : nameText(target.key);
      if (target.key.empty() && &target != &whole.root)
        name = "Type";
      if (!names.insert(name).second)
        name += std::to_string(definitions.size());
    }
    return name;
  }

  std::string ownType(const JsonValue &schema) {
    std::vector<std::string> choices;
    for (const JsonValue &member : schema.members)
      for (const JsonValue &value : allowedValues(member))
        choices.push_back(literal(value));
    if (!choices.empty())
      return llvm::join(choices, "|");
    const JsonValue *types = schema.find("type");
    if (!types && (schema.find("properties") || schema.find("required")))
      return objectType(schema);
    if (!types)
      return schemaOfElement(schema, 0) ? arrayType(schema) : "";
    for (const JsonValue &type : oneOrMany(*types))
      if (type.string == "object")
        choices.push_back(objectType(schema));
      else
        choices.push_back(type.string == "array" ? arrayType(schema) : type.string.str());
    return llvm::join(choices, "|");
  }

  std::string objectType(const JsonValue &schema) {
    std::vector<std::string> members;
    const JsonValue *properties = schema.find("properties");
    for (const JsonValue &property : membersAt(schema, "properties"))
      members.push_back(nameText(property.key) + (isRequired(schema, property.key) ? ": " : "?: ") +
                        write(property));
    for (const JsonValue &name : membersAt(schema, "required"))
      if (!properties || !properties->find(name.string))
        members.push_back(nameText(name.string));
    for (const JsonValue &pattern : membersAt(schema, "patternProperties"))
      members.push_back("[key matching " + jsonString(pattern.key) + "]: " + write(pattern));
    const JsonValue *others = schema.find("additionalProperties");
    if (others && !others->members.empty())
      members.push_back("[key]: " + write(*others));
    if (members.empty() && !properties && !isFalse(others) && &schema != &whole.root)
      return "object";
    return "{" + llvm::join(members, ", ") + "}";
  }

  std::string arrayType(const JsonValue &schema) {
    const JsonValue *rest = schemaOfElement(schema, SIZE_MAX);
    std::string element = rest && !isFalse(rest) ? write(*rest) : "any";
    bool isOneTerm = element.find_first_of("| ") == npos ||
                     (element.front() == '{' && element.back() == '}' && rest->find("properties"));
    std::string list = isOneTerm ? element + "[]" : "(" + element + ")[]";
    const JsonValue *tuple = schema.find(schema.find("prefixItems") ? "prefixItems" : "items");
    if (!tuple || !tuple->isArray())
      return list;
    return "[" + join(tuple->members, ", ") + (element == "any" ? "" : ", ..." + list) + "]";
  }

  static std::string noteOn(const JsonValue &member, const JsonValue &schema) {
    Keyword keyword = keywordOf(member);
    // zod bounds each integer by what a double can hold.
    if (formOf(keyword) == KeywordForm::Number && member.isNumber() &&
        !endsWith(member.written, "9007199254740991"))
      return (limitWords(keyword) + " " + member.written).str();
    if (formOf(keyword) == KeywordForm::Count)
      return (member.key + " " + member.written).str();
    if (keyword == Keyword::Format)
      return nameText(member.string);
    if (keyword == Keyword::Pattern && !schema.find("format"))
      return "matching " + literal(member);
    if (keyword == Keyword::UniqueItems && isTrue(&member))
      return "unique";
    return member.key == "default" && member.written != "null" ? "default " + literal(member) : "";
  }

  static std::string notesOn(const JsonValue &schema) {
    std::vector<std::string> notes;
    for (const JsonValue &member : schema.members)
      if (std::string note = noteOn(member, schema); !note.empty())
        notes.push_back(std::move(note));
    if (StringRef description = schema.stringAt("description"); !isAllBlank(description))
      notes.push_back(descriptionText(description));
    return notes.empty() ? "" : " (" + llvm::join(notes, "; ") + ")";
  }

  const ArgumentSchema &whole;
  bool withNotes;
  StringRef ownName;
  llvm::StringSet<> names;
};

void addToShape(const ArgumentSchema &whole, const JsonValue &schema, Shape &shape) {
  for (const JsonValue &member : whole.keywordsOf(schema)) {
    for (const JsonValue &value : allowedValues(member))
      shape.values.push_back(literal(value));
    shape.hasDefault |= member.key == "default";
    if (member.key == "additionalProperties" || member.key == "patternProperties" ||
        (member.key == "$ref" && !whole.targetOf(member)))
      shape.forbidsOthers = shape.forbidsOthers.value_or(true) && isFalse(&member);
    if (member.key == "type")
      for (const JsonValue &type : oneOrMany(member))
        shape.typeNames.push_back(type.string);
  }
  for (const JsonValue &property : membersAt(schema, "properties")) {
    SchemaSet own;
    own.insert(&property);
    if (!isFalse(&property) && llvm::none_of(shape.members, [&](const Shape::Member &member) {
          return member.name == property.key;
        }))
      shape.members.push_back({property.key, typeText(whole, property),
                               descriptionOf(withBranches(whole, own)),
                               isRequired(schema, property.key)});
  }
}

} // namespace

std::string nameText(StringRef name) {
  bool isPlain = !name.empty() && llvm::all_of(name, [](char c) {
    return llvm::isAlnum(c) || StringRef("_-.:/").contains(c);
  });
  return isPlain ? name.str() : jsonString(name);
}

std::string descriptionText(StringRef description) {
  return jsonString(excerpt(description, description.size()));
}

Shape shapeAt(const ArgumentSchema &whole, ArrayRef<std::string> path) {
  SchemaSet schemas;
  schemas.insert(&whole.root);
  for (const std::string &key : path)
    for (const JsonValue *outer : withBranches(whole, std::exchange(schemas, {})))
      if (const JsonValue *inner = schemaBelow(*outer, key); inner && !isFalse(inner))
        schemas.insert(inner);

  Shape shape;
  for (const JsonValue *schema : schemas)
    shape.type += (shape.type.empty() ? "" : "|") + typeText(whole, *schema);
  schemas = withBranches(whole, schemas);
  shape.description = descriptionOf(schemas);
  for (const JsonValue *schema : schemas)
    addToShape(whole, *schema, shape);
  return shape;
}

std::optional<MissingMember> findMissingMember(const ArgumentSchema &whole,
                                               ArrayRef<std::string> path) {
  for (size_t level = 0; level < path.size(); ++level) {
    Shape shape = shapeAt(whole, path.take_front(level));
    auto mayBe = [&](StringRef type) { return llvm::is_contained(shape.typeNames, type); };
    std::vector<StringRef> known;
    known.reserve(shape.members.size());
    for (const Shape::Member &member : shape.members)
      known.push_back(member.name);
    if (mayBe("string") || (shape.typeNames.empty() && known.empty()))
      break;
    if (llvm::is_contained(known, path[level]) || (mayBe("array") && isDigits(path[level])))
      continue;
    bool isCertain = (known.empty() && !mayBe("object")) || shape.forbidsOthers.value_or(false);
    if (isCertain || (!shape.forbidsOthers && !known.empty()))
      return MissingMember{level, isCertain, std::move(known)};
  }
  return std::nullopt;
}

std::string typeText(const ArgumentSchema &whole, const JsonValue &schema) {
  return TypeWriter(whole, false).write(schema);
}

std::vector<std::string> signatureOf(const ArgumentSchema &whole, StringRef ownName) {
  TypeWriter writer(whole, true, ownName);
  std::vector<std::string> lines{whole.root.members.empty() ? "{}" : writer.write(whole.root)};
  // Writing one can add more.
  for (size_t index = 0; index < writer.definitions.size(); ++index) {
    auto [schema, name] = *(writer.definitions.begin() + static_cast<ptrdiff_t>(index));
    lines.push_back(name + " = " + (schema == &whole.root ? "the above" : writer.write(*schema)));
  }
  return lines;
}

} // namespace dialc
