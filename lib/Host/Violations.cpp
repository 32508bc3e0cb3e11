#include "Host/Violations.h"

#include "Host/Assertion.h"
#include "Host/UnknownMembers.h"

#include "llvm/ADT/StringSet.h"

namespace dialc {
namespace {

using Kind = Violation::Kind;

/// How many schemas may be open at once. It bounds the stack.
constexpr size_t maxOpenSchemas = 800;

struct Verdict {
  std::vector<Violation> violations;
  /// The verdict rests on an unknown value, or on a keyword that is not enforced.
  bool uncertain = false;

  bool passes() const { return violations.empty(); }
  bool surelyPasses() const { return passes() && !uncertain; }

  void add(Violation violation) {
    if (violations.size() < maxViolations)
      violations.push_back(std::move(violation));
  }

  void add(const Verdict &other) {
    uncertain |= other.uncertain;
    for (const Violation &violation : other.violations)
      add(violation);
  }
};

/// The violation that shows that a branch of a union is about another kind of value: a mismatch of
/// the value itself, or of a member that has fixed values, as a tagged union's tag has.
const Violation *findWrongKind(const Verdict &branch, const JsonValue &value) {
  const Violation *tag = nullptr;
  for (const Violation &violation : branch.violations) {
    if (violation.kind != Kind::Mismatch)
      continue;
    if (violation.value == &value)
      return &violation;
    const JsonValue &keyword = *violation.keywords.front();
    if (!tag && allowedValues(keyword).size() == 1 &&
        value.find(violation.value->key) == violation.value)
      tag = &violation;
  }
  return tag;
}

/// What to report of a union none of whose branches passes.
Verdict nearestOf(llvm::MutableArrayRef<Verdict> branches, const JsonValue &value) {
  auto distance = [&](const Verdict &branch) {
    const Violation *wrong = findWrongKind(branch, value);
    auto isOuter = [&](const Violation &violation) {
      return violation.value == &value || (violation.kind == Kind::Surplus &&
                                           value.find(violation.value->key) == violation.value);
    };
    return std::tuple(wrong && wrong->value == &value, wrong != nullptr,
                      llvm::count_if(branch.violations, isOuter), branch.violations.size());
  };
  Verdict &nearest =
      *std::min_element(branches.begin(), branches.end(), [&](const Verdict &a, const Verdict &b) {
        return distance(a) < distance(b);
      });
  const Violation *wrong = findWrongKind(nearest, value);
  if (!wrong)
    return std::move(nearest);
  Violation merged{Kind::Mismatch, wrong->value, wrong->schema};
  for (const Verdict &branch : branches)
    if (const Violation *other = findWrongKind(branch, value);
        other && other->value == wrong->value)
      for (const JsonValue *keyword : other->keywords)
        if (!llvm::is_contained(merged.keywords, keyword))
          merged.keywords.push_back(keyword);
  return {{std::move(merged)}};
}

class Walker {
public:
  Walker(const ArgumentSchema &whole, function_ref<Known(const JsonValue &)> known)
      : whole(whole), known(known) {}

  Verdict judge(const JsonValue &schema, const JsonValue &value) {
    Verdict verdict;
    apply(schema, value, verdict);
    return verdict;
  }

  /// Without this memory, a union that refers to itself would take exponential time.
  const Verdict &judgeOnce(const JsonValue &schema, const JsonValue &value) {
    if (auto found = verdicts.find({&schema, &value}); found != verdicts.end())
      return found->second;
    Verdict verdict = judge(schema, value);
    return verdicts[{&schema, &value}] = std::move(verdict);
  }

  /// The first limit that was reached. It is in no verdict, as a `not` would turn it into a pass.
  std::optional<Violation> limit;

private:
  /// One schema at one value.
  struct Site {
    const JsonValue &schema;
    const JsonValue &value;
    Verdict &verdict;

    void report(Kind kind, const JsonValue &keyword) const {
      verdict.add({kind, &value, &schema, {&keyword}});
    }
    void require(bool holds, const JsonValue &keyword) const {
      if (!holds)
        report(Kind::Keyword, keyword);
    }
  };

  void apply(const JsonValue &schema, const JsonValue &value, Verdict &verdict) {
    if (isFalse(&schema))
      return verdict.add({Kind::Surplus, &value, &schema});
    if (openSchemas == maxOpenSchemas && !limit)
      limit = {Kind::TooDeep, &value, &schema};
    Known knowledge = known(value);
    verdict.uncertain |= knowledge != Known::All;
    if (knowledge == Known::Nothing || limit || (value.isNull() && isTrue(schema.find("nullable"))))
      return;
    Site site{schema, value, verdict};
    ArrayRef<JsonValue> keywords = whole.keywordsOf(schema);
    if (const JsonValue *keyword = findMismatch(keywords, value, verdict))
      return site.report(Kind::Mismatch, *keyword);
    ++openSchemas;
    for (const JsonValue &member : keywords) {
      Keyword keyword = keywordOf(member);
      if (!whole.isEnforced(member))
        verdict.uncertain = true;
      else if (keyword >= Keyword::Ref)
        applyInPlace(site, member, keyword);
      else if (knowledge == Known::All && !namesKind(keyword))
        applyKeyword(site, member, keyword);
    }
    if (keywords.size() == schema.members.size())
      applyToMembers(site);
    --openSchemas;
  }

  /// The `enum` or `const` that the value breaks, as those say most; or else the `type`.
  const JsonValue *findMismatch(ArrayRef<JsonValue> keywords, const JsonValue &value,
                                Verdict &verdict) const {
    const JsonValue *found = nullptr;
    for (const JsonValue &member : keywords) {
      Keyword keyword = keywordOf(member);
      if (!namesKind(keyword) || (found && keyword == Keyword::Type) ||
          assertionHolds(member, value))
        continue;
      if (keyword != Keyword::Type && !isWhollyKnown(value))
        verdict.uncertain = true;
      else
        found = &member;
    }
    return found;
  }

  bool matches(StringRef pattern, StringRef text, const JsonValue &value) {
    std::optional<bool> found = limit ? false : whole.patternFor(pattern).matches(text);
    if (!found)
      limit = {Kind::TooSlow, &value, &whole.root};
    return found.value_or(false);
  }

  bool isWhollyKnown(const JsonValue &value) const {
    return known(value) == Known::All &&
           llvm::all_of(value.members, [&](const JsonValue &each) { return isWhollyKnown(each); });
  }

  void applyKeyword(const Site &site, const JsonValue &member, Keyword keyword) {
    const JsonValue &value = site.value;
    if (isAssertion(keyword))
      site.require(assertionHolds(member, value), member);
    else if (keyword == Keyword::Pattern && value.isString())
      site.require(matches(member.string, value.string, value), member);
    else if (keyword == Keyword::Format && value.isString())
      site.require(matches(formatNamed(member.string)->pattern, value.string, value), member);
    else if (keyword == Keyword::Required && value.isObject())
      requireMembers(site, member);
    else if (keyword == Keyword::PropertyNames && value.isObject())
      checkNames(site, member);
    else if (formOf(keyword) == KeywordForm::Dependencies)
      checkDependencies(site, member);
    else if (keyword == Keyword::UniqueItems && value.isArray() && isTrue(&member))
      checkUnique(site);
    else if (keyword == Keyword::Contains && value.isArray())
      checkContains(site, member);
  }

  void applyInPlace(const Site &site, const JsonValue &member, Keyword keyword) {
    if (keyword == Keyword::Ref) {
      site.verdict.add(judgeOnce(*whole.targetOf(member), site.value));
    } else if (keyword == Keyword::AllOf) {
      for (const JsonValue &part : member.members)
        apply(part, site.value, site.verdict);
    } else if (keyword == Keyword::AnyOf || keyword == Keyword::OneOf) {
      checkUnion(site, member, keyword == Keyword::OneOf);
    } else if (keyword == Keyword::Not) {
      Verdict inner = judge(member, site.value);
      site.verdict.uncertain |= inner.uncertain;
      site.require(!inner.surelyPasses(), member);
    } else if (keyword == Keyword::If) {
      Verdict condition = judge(member, site.value);
      if (condition.passes() && condition.uncertain)
        site.verdict.uncertain = true;
      else if (const JsonValue *branch = site.schema.find(condition.passes() ? "then" : "else"))
        apply(*branch, site.value, site.verdict);
    }
  }

  void checkUnion(const Site &site, const JsonValue &keyword, bool justOne) {
    SmallVector<Verdict, 2> branches;
    for (const JsonValue &branch : keyword.members)
      if (branches.emplace_back(judge(branch, site.value)).surelyPasses() && !justOne)
        return;
    auto passing = llvm::count_if(branches, std::mem_fn(&Verdict::passes));
    auto sure = llvm::count_if(branches, std::mem_fn(&Verdict::surelyPasses));
    site.verdict.uncertain |= passing > sure;
    if (sure > 1 || branches.empty())
      site.report(Kind::Keyword, keyword);
    else if (passing == 0)
      site.verdict.add(nearestOf(branches, site.value));
  }

  static void requireMembers(const Site &site, const JsonValue &names) {
    for (const JsonValue &name : names.members)
      if (!site.value.find(name.string))
        site.report(Kind::Missing, name);
  }

  void checkDependencies(const Site &site, const JsonValue &keyword) {
    for (const JsonValue &dependency : keyword.members)
      if (site.value.find(dependency.key))
        dependency.isArray() ? requireMembers(site, dependency)
                             : apply(dependency, site.value, site.verdict);
  }

  void checkNames(const Site &site, const JsonValue &schema) {
    for (const JsonValue &member : site.value.members) {
      JsonValue name{
          .kind = JsonValue::Kind::String, .written = member.writtenKey, .string = member.key};
      // A walker of its own, since verdicts are remembered by the address of the value.
      Walker own(whole, allKnown);
      Verdict verdict = limit ? Verdict() : own.judge(schema, name);
      if (own.limit)
        limit = {own.limit->kind, &member, &schema};
      site.verdict.uncertain |= verdict.uncertain;
      if (!verdict.passes())
        site.verdict.add({Kind::BadName, &member, &schema});
    }
  }

  void checkUnique(const Site &site) const {
    llvm::StringSet<> seen;
    for (const JsonValue &element : site.value.members)
      if (!isWhollyKnown(element))
        site.verdict.uncertain = true;
      else if (!seen.insert(canonicalJson(element)).second)
        site.verdict.add({Kind::Repeated, &element, &site.schema});
  }

  void checkContains(const Site &site, const JsonValue &keyword) {
    size_t passing = 0;
    size_t sure = 0;
    for (const JsonValue &element : site.value.members) {
      Verdict verdict = judge(keyword, element);
      passing += verdict.passes() ? 1 : 0;
      sure += verdict.surelyPasses() ? 1 : 0;
    }
    site.verdict.uncertain |= passing > sure;
    const JsonValue *least = site.schema.find("minContains");
    const JsonValue *most = site.schema.find("maxContains");
    site.require(passing >= (least ? sizeOf(*least) : 1) && (!most || sure <= sizeOf(*most)),
                 keyword);
  }

  void applyToMember(const Site &site, const JsonValue *schema, const JsonValue &member) {
    if (isFalse(schema))
      site.verdict.add({Kind::Surplus, &member, &site.schema, {&site.schema}});
    else if (schema)
      apply(*schema, member, site.verdict);
  }

  void applyToMembers(const Site &site) {
    ArrayRef<JsonValue> members = site.value.members;
    if (!site.value.isObject()) {
      for (const JsonValue &element : members)
        applyToMember(site, schemaOfElement(site.schema, &element - members.begin()), element);
      return;
    }
    const JsonValue *properties = site.schema.find("properties");
    const JsonValue *patterns = site.schema.find("patternProperties");
    const JsonValue *others = site.schema.find("additionalProperties");
    for (const JsonValue &member : members) {
      const JsonValue *own = properties ? properties->find(member.key) : nullptr;
      bool matched = patterns && applyPatterns(site, *patterns, member);
      applyToMember(site, own || matched ? own : others, member);
    }
  }

  /// Returns whether a pattern matches the member's key, or might.
  bool applyPatterns(const Site &site, const JsonValue &patterns, const JsonValue &member) {
    bool matched = false;
    for (const JsonValue &pattern : patterns.members) {
      if (!whole.isEnforced(pattern)) {
        matched = site.verdict.uncertain = true;
      } else if (matches(pattern.key, member.key, member)) {
        matched = true;
        applyToMember(site, &pattern, member);
      }
    }
    return matched;
  }

  const ArgumentSchema &whole;
  function_ref<Known(const JsonValue &)> known;
  size_t openSchemas = 0;
  llvm::DenseMap<std::pair<const JsonValue *, const JsonValue *>, Verdict> verdicts;
};

} // namespace

std::vector<Violation> findViolations(const ArgumentSchema &schema, const JsonValue &value,
                                      function_ref<Known(const JsonValue &)> known,
                                      UnknownMembers unknownMembers) {
  Walker walker(schema, known);
  Verdict verdict = walker.judge(schema.root, value);
  auto fits = [&](const JsonValue &branch, const JsonValue &at) -> std::optional<bool> {
    const Verdict &own = walker.judgeOnce(branch, at);
    return own.passes() && own.uncertain ? std::nullopt : std::optional(own.passes());
  };
  if (unknownMembers == UnknownMembers::Refuse && !walker.limit)
    forEachUnknownMember(schema, value, known, fits, [&](Violation unknown) {
      if (verdict.violations.size() < maxViolations &&
          llvm::none_of(verdict.violations, [&](const Violation &other) {
            return other.kind == Kind::Surplus && other.value == unknown.value;
          }))
        verdict.add(std::move(unknown));
    });
  if (walker.limit)
    return {*walker.limit};
  return std::move(verdict.violations);
}

} // namespace dialc
