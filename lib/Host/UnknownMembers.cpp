#include "Host/UnknownMembers.h"

#include "llvm/ADT/MapVector.h"

namespace dialc {
namespace {

using Schemas = SmallVector<const JsonValue *, 2>;

/// All the schemas that apply to one value.
class AppliedSchemas {
public:
  AppliedSchemas(const ArgumentSchema &whole, const JsonValue &value, FitTest fits)
      : whole(whole), value(value), fits(fits) {}

  /// Adds the schema and those that apply through it. Returns whether they list `properties`.
  bool add(const JsonValue &schema) {
    if (auto [entry, isNew] = listsProperties.insert({&schema, false}); !isNew)
      return entry->second;
    bool lists = false;
    for (const JsonValue &member : whole.keywordsOf(schema))
      lists |= addKeyword(schema, member);
    return listsProperties[&schema] = lists;
  }

  Schemas all() const { return Schemas(llvm::make_first_range(listsProperties)); }

  /// Adds the member's schemas to `below`, and returns whether one of these names or allows it.
  bool admit(const JsonValue &member, Schemas &below) const {
    bool isAdmitted = hasUnseenPart;
    for (const JsonValue *schema : llvm::make_first_range(listsProperties)) {
      size_t before = below.size();
      addSchemasOf(member, *schema, below);
      isAdmitted |= below.size() > before || isRequired(*schema, member.key);
    }
    return isAdmitted;
  }

private:
  bool addKeyword(const JsonValue &schema, const JsonValue &member) {
    Keyword keyword = keywordOf(member);
    bool lists = keyword == Keyword::Properties;
    if (const JsonValue *target = whole.targetOf(member)) {
      lists = add(*target);
    } else if (keyword == Keyword::Ref || member.key == "$dynamicRef" ||
               (member.key == "unevaluatedProperties" && !isFalse(&member))) {
      hasUnseenPart = true;
    } else if (keyword == Keyword::AnyOf || keyword == Keyword::OneOf) {
      lists = addUnion(member.members);
    } else if (keyword == Keyword::If) {
      lists = addConditional(schema, member);
    } else if (keyword == Keyword::AllOf || formOf(keyword) == KeywordForm::Dependencies) {
      for (const JsonValue &part : member.members)
        if (keyword == Keyword::AllOf || value.find(part.key))
          lists |= add(part);
    }
    return lists;
  }

  /// The branches that fit apply. If none does, all do, so that one fault does not become many.
  bool addUnion(ArrayRef<JsonValue> branches) {
    auto mayFit = [&](const JsonValue &branch) { return fits(branch, value).value_or(true); };
    bool someFit = llvm::any_of(branches, mayFit);
    bool allList = !branches.empty();
    for (const JsonValue &branch : branches)
      if (!someFit || mayFit(branch))
        allList &= add(branch);
    return allList;
  }

  /// The `properties` of an `if` name members, but are a test and no list of them.
  bool addConditional(const JsonValue &schema, const JsonValue &condition) {
    std::optional<bool> holds = fits(condition, value);
    add(condition);
    bool lists = false;
    for (bool outcome : {true, false})
      if (const JsonValue *branch = schema.find(outcome ? "then" : "else");
          branch && holds != !outcome)
        lists |= add(*branch) && holds.has_value();
    return lists;
  }

  void addSchemasOf(const JsonValue &member, const JsonValue &schema, Schemas &below) const {
    size_t before = below.size();
    auto addIfAny = [&](const JsonValue *found) {
      if (found && !isFalse(found))
        below.push_back(found);
    };
    if (value.isArray())
      return addIfAny(schemaOfElement(schema, &member - value.members.data()));
    if (const JsonValue *properties = schema.find("properties"))
      addIfAny(properties->find(member.key));
    for (const JsonValue &pattern : membersAt(schema, "patternProperties"))
      if (!whole.isEnforced(pattern) ||
          whole.patternFor(pattern.key).matches(member.key).value_or(true))
        addIfAny(&pattern);
    if (below.size() == before)
      addIfAny(schema.find("additionalProperties"));
  }

  const ArgumentSchema &whole;
  const JsonValue &value;
  FitTest fits;
  llvm::SmallMapVector<const JsonValue *, bool, 4> listsProperties;
  /// A keyword that is not enforced may allow any member.
  bool hasUnseenPart = false;
};

struct Search {
  void run(const Schemas &schemas, const JsonValue &value) const {
    if (schemas.empty() || value.members.empty() || known(value) != Known::All)
      return;
    AppliedSchemas applied(whole, value, fits);
    bool isClosed = false;
    for (const JsonValue *schema : schemas)
      isClosed |= applied.add(*schema) && value.isObject();
    for (const JsonValue &member : value.members) {
      if (Schemas below; applied.admit(member, below))
        run(below, member);
      else if (isClosed)
        report({Violation::Kind::Surplus, &member, schemas.front(), applied.all()});
    }
  }

  const ArgumentSchema &whole;
  function_ref<Known(const JsonValue &)> known;
  FitTest fits;
  function_ref<void(Violation)> report;
};

} // namespace

void forEachUnknownMember(const ArgumentSchema &schema, const JsonValue &value,
                          function_ref<Known(const JsonValue &)> known, FitTest fits,
                          function_ref<void(Violation)> report) {
  Search{schema, known, fits, report}.run({&schema.root}, value);
}

} // namespace dialc
