#include "Host/ArgumentSchema.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

namespace dialc {
namespace {

/// How many schemas may apply to one value through one another, by `$ref`, `allOf` and their like.
constexpr size_t maxChain = 256;

bool isSchema(const JsonValue &value) { return value.isObject() || value.isBoolean(); }

bool isTypeName(const JsonValue &value) {
  static constexpr StringRef names[] = {"string",  "object", "integer", "number",
                                        "boolean", "array",  "null"};
  return llvm::is_contained(names, value.string);
}

/// What the keyword's value must be; empty if it is that. The schemas in it are looked at later.
StringRef wantedForm(const JsonValue &value, Keyword keyword) {
  auto unless = [](bool isRight, StringRef wanted) { return isRight ? StringRef() : wanted; };
  switch (formOf(keyword)) {
  case KeywordForm::Boolean:
    return unless(value.isBoolean(), "true or false");
  case KeywordForm::Number:
    return keyword == Keyword::MultipleOf
               ? unless(value.isNumber() && numberOf(value) > 0, "a number above 0")
               : unless(value.isNumber(), "a number");
  case KeywordForm::Count:
    return unless(value.isNumber() && std::abs(std::trunc(numberOf(value))) == numberOf(value),
                  "a whole number from 0");
  case KeywordForm::String:
    return unless(value.isString(), "a string");
  case KeywordForm::Array:
  case KeywordForm::SchemaList:
    return unless(value.isArray(), "an array");
  case KeywordForm::Names:
    return unless(value.isStringArray(), "an array of names");
  case KeywordForm::Types:
    return unless(llvm::all_of(oneOrMany(value), isTypeName),
                  "string, number, integer, boolean, object, array or null, or an array of those");
  case KeywordForm::SchemaMap:
  case KeywordForm::Dependencies:
    return unless(value.isObject(), "an object");
  default:
    return {};
  }
}

/// What stands where a schema should in the keyword's value; and in Dependencies, lists of names.
ArrayRef<JsonValue> schemasIn(const JsonValue &value, Keyword keyword) {
  KeywordForm form = formOf(keyword);
  if (form < KeywordForm::Schema)
    return {};
  if (form == KeywordForm::SchemaOrList)
    return oneOrMany(value);
  return form == KeywordForm::Schema ? ArrayRef<JsonValue>(value) : ArrayRef(value.members);
}

/// Whether the keyword's schemas judge the same value as the schema that holds it.
bool appliesInPlace(Keyword keyword) {
  return (keyword >= Keyword::AllOf && keyword <= Keyword::Else) ||
         formOf(keyword) == KeywordForm::Dependencies;
}

/// Enough of RFC 3986 to tell which `$id` a `$ref` names.
std::string resolveUri(StringRef base, StringRef uri) {
  if (uri.empty() || startsWith(uri, "#"))
    return (base + uri).str();
  if (uri.take_until([](char c) { return c == '/' || c == '#'; }).contains(':'))
    return uri.str();
  if (startsWith(uri, "/"))
    return (base.take_front(base.find('/', base.find("//") + 2)) + uri).str();
  uri.consume_front("./");
  return (base.take_front(base.rfind('/') + 1) + uri).str();
}

const JsonValue *followPointer(const JsonValue *value, StringRef pointer) {
  while (value && pointer.consume_front("/")) {
    StringRef token = pointer.take_front(pointer.find('/'));
    pointer = pointer.drop_front(token.size());
    value = value->child(replaceAll(replaceAll(token, "~1", "/"), "~0", "~"));
  }
  return value;
}

} // namespace

class SchemaScanner {
public:
  SchemaScanner(ArgumentSchema &schema, std::vector<SchemaRemark> &unenforced)
      : schema(schema), unenforced(unenforced) {}

  std::optional<SchemaRemark> run() {
    scan(schema.root, "");
    // Resolving one can scan more, and so add to the list.
    for (size_t index = 0; index < refs.size() && !fault; ++index)
      resolve(Ref(refs[index]));
    for (const Ref &ref : refs)
      if (const JsonValue *target = schema.targetOf(*ref.keyword); target && !fault)
        chainFrom(*target, *ref.keyword, 0);
    return fault;
  }

private:
  struct Ref {
    const JsonValue *keyword;
    std::string uri;
  };

  void fail(StringRef place, const Twine &message) {
    if (!fault)
      fault = SchemaRemark{place, message.str()};
  }

  void skip(const JsonValue &keyword, const Twine &what) {
    schema.skipped.insert(&keyword);
    unenforced.push_back({keyword.writtenKey, what.str()});
  }

  void scan(const JsonValue &value, StringRef outerBase) {
    if (!isSchema(value))
      return fail(value.written, "a schema must be an object, true or false");
    scanned.push_back(&value);
    std::string base = outerBase.str();
    if (StringRef id = value.stringAt("$id"); !id.empty()) {
      std::string uri = resolveUri(base, id.rtrim('#'));
      named[uri] = &value;
      base = StringRef(uri).split('#').first;
    }
    if (StringRef anchor = value.stringAt("$anchor"); !anchor.empty())
      named[base + "#" + anchor.str()] = &value;
    for (const JsonValue &member : value.members)
      scanKeyword(member, value, base);
  }

  void scanKeyword(const JsonValue &member, const JsonValue &holder, StringRef base) {
    Keyword keyword = keywordOf(member);
    if (keyword == Keyword::Annotation)
      return;
    if (keyword == Keyword::Unknown)
      return skip(member, quote(member.key));
    // Draft 4 and OpenAPI 3.0 have this form.
    if (startsWith(member.key, "exclusive") && member.isBoolean())
      return skip(member, quote(member.key) + " as true or false");
    if (StringRef wanted = wantedForm(member, keyword); !wanted.empty())
      return fail(member.written, quote(member.key) + " must be " + wanted);

    if (keyword == Keyword::Ref)
      refs.push_back({&member, resolveUri(base, member.string)});
    else if (keyword == Keyword::Pattern)
      addPattern(member, member.string);
    else if (keyword == Keyword::Format)
      addFormat(member, holder);
    for (const JsonValue &inner : schemasIn(member, keyword)) {
      if (keyword == Keyword::PatternProperties)
        addPattern(inner, inner.key);
      if (formOf(keyword) != KeywordForm::Dependencies || !inner.isStringArray())
        scan(inner, base);
    }
  }

  void addPattern(const JsonValue &keyword, StringRef source) {
    if (!schema.patterns.try_emplace(source, source).first->second.isSupported())
      skip(keyword, "the pattern " + quote(source));
  }

  void addFormat(const JsonValue &keyword, const JsonValue &holder) {
    if (const StringFormat *format = formatNamed(keyword.string))
      schema.patterns.try_emplace(format->pattern, format->pattern);
    else if (holder.find("pattern"))
      schema.skipped.insert(&keyword); // zod writes each format's rule as a pattern beside it.
    else
      skip(keyword, "the format " + quote(keyword.string));
  }

  void resolve(const Ref &ref) {
    auto [document, fragment] = StringRef(ref.uri).split('#');
    const JsonValue *root = document.empty() ? &schema.root : named.lookup(document);
    if (!root)
      return skip(*ref.keyword, "the remote '$ref' " + quote(ref.keyword->string));
    const JsonValue *target = fragment.empty() || startsWith(fragment, "/")
                                  ? followPointer(root, percentDecode(fragment))
                                  : named.lookup(ref.uri);
    if (!target)
      return fail(ref.keyword->written,
                  quote(ref.keyword->string) + " names nothing in the schema");
    schema.targets[ref.keyword] = target;
    // A target may stand under a key that is no keyword, as in OpenAPI's `components`.
    known.insert(scanned.begin(), scanned.end());
    scanned.clear();
    if (!known.contains(target))
      scan(*target, document);
  }

  /// The length of the longest chain of schemas from `value` that all judge the same value.
  size_t chainFrom(const JsonValue &value, const JsonValue &ref, size_t depth) {
    // While it is being measured, a chain that comes back to it has no end.
    auto [entry, isNew] = chains.try_emplace(&value, maxChain);
    if (depth + (isNew ? 0 : entry->second) >= maxChain)
      fail(ref.written, quote(ref.string) + " leads back to itself, or through more than " +
                            Twine(maxChain) + " schemas, before it reaches a member");
    if (!isNew || fault)
      return entry->second;
    size_t longest = 0;
    for (const JsonValue &member : schema.keywordsOf(value)) {
      if (const JsonValue *target = schema.targetOf(member))
        longest = std::max(longest, 1 + chainFrom(*target, member, depth + 1));
      else if (Keyword keyword = keywordOf(member); appliesInPlace(keyword))
        for (const JsonValue &inner : schemasIn(member, keyword))
          longest = std::max(longest, 1 + chainFrom(inner, ref, depth + 1));
    }
    return chains[&value] = longest;
  }

  ArgumentSchema &schema;
  std::vector<SchemaRemark> &unenforced;
  std::optional<SchemaRemark> fault;
  std::vector<Ref> refs;
  /// By `$id` or `$anchor`.
  llvm::StringMap<const JsonValue *> named;
  /// The schemas seen so far. They move into the set only if there is a `$ref`.
  SmallVector<const JsonValue *, 32> scanned;
  llvm::DenseSet<const JsonValue *> known;
  llvm::DenseMap<const JsonValue *, size_t> chains;
};

std::optional<SchemaRemark> ArgumentSchema::scan(std::vector<SchemaRemark> &unenforced) {
  refHidesSiblings = root.stringAt("$schema").contains("/draft-0");
  return SchemaScanner(*this, unenforced).run();
}

ArrayRef<JsonValue> ArgumentSchema::keywordsOf(const JsonValue &schema) const {
  if (const JsonValue *ref = refHidesSiblings ? schema.find("$ref") : nullptr)
    return *ref;
  return schema.isObject() ? ArrayRef(schema.members) : ArrayRef<JsonValue>();
}

} // namespace dialc
