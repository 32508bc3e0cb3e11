#include "Host/Arguments.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Host/Assertion.h"
#include "Host/Shape.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace dialc {
namespace {

using Kind = Violation::Kind;

std::string withArticle(StringRef type) {
  if (type == "null")
    return "null";
  if (type == "boolean")
    return "true or false";
  if (type == "integer")
    return "a whole number";
  return (type == "array" || type == "object" ? "an " : "a ") + type.str();
}

std::string shown(const JsonValue &value) {
  if (value.isArray() || value.isObject())
    return value.isArray() ? "an array" : "an object";
  return shorten(value.written, 40);
}

StringRef countedNoun(Keyword keyword) {
  if (keyword <= Keyword::MaxLength)
    return "character";
  return keyword <= Keyword::MaxItems ? "item" : "member";
}

class Wording {
public:
  Wording(const HostAction &action, const JsonValue &root, Speller &speller)
      : action(action), root(root), speller(speller) {}

  std::vector<ArgumentFault> run(ArrayRef<Violation> violations) {
    // A misspelt key is one fault, though it also leaves a member missing.
    for (const Violation &violation : violations)
      if (violation.kind == Kind::Surplus)
        add(surplus(violation));
    for (const Violation &violation : violations)
      if (violation.kind == Kind::Missing)
        addMissing(violation);
      else if (violation.kind != Kind::Surplus)
        add(other(violation));
    llvm::stable_sort(faults, [](const ArgumentFault &a, const ArgumentFault &b) {
      return a.place.begin() < b.place.begin();
    });
    return std::move(faults);
  }

private:
  struct Path {
    std::vector<std::string> keys;
    const JsonValue *parent = nullptr;

    std::string field() const { return llvm::join(keys, "."); }
    std::string name() const { return parent ? quote(field()) : "the arguments"; }
    std::string below(StringRef key) const { return (parent ? field() + "." : "") + key.str(); }
  };

  Path pathOf(const JsonValue &value) const {
    Path path;
    for (const JsonValue *at = &root; at != &value;) {
      auto next = llvm::partition_point(at->members, [&](const JsonValue &member) {
        return member.written.end() <= value.written.begin();
      });
      path.keys.push_back(at->isObject() ? next->key.str()
                                         : std::to_string(next - at->members.begin()));
      path.parent = std::exchange(at, &*next);
    }
    return path;
  }

  static StringRef placeOf(const JsonValue &value) {
    return value.isArray() || value.isObject() ? value.written.take_front() : value.written;
  }

  void add(ArgumentFault fault) {
    if (reported.insert({fault.place.begin(), fault.field}).second)
      faults.push_back(std::move(fault));
  }

  static void suggest(ArgumentFault &fault, StringRef meant) {
    fault.replacement = jsonString(meant);
    fault.replaced = fault.place;
    fault.help = "did you mean " + *fault.replacement + "?";
  }

  ArgumentFault surplus(const Violation &violation) {
    const JsonValue &value = *violation.value;
    Path path = pathOf(value);
    if (!path.parent || !path.parent->isObject())
      return {path.field(), placeOf(value), path.name() + " is not allowed", "remove it"};
    ArgumentFault fault{path.field(), value.writtenKey,
                        quote(action.name) + " takes no " + quote(path.field()), "remove it"};
    std::vector<StringRef> unused;
    std::vector<std::string> all;
    std::set<StringRef> seen;
    for (const JsonValue *schema : violation.keywords)
      for (const JsonValue &property : membersAt(*schema, "properties")) {
        if (isFalse(&property) || !seen.insert(property.key).second)
          continue;
        all.push_back(quote(property.key));
        if (!path.parent->find(property.key) && !meant.contains({path.parent, property.key}))
          unused.push_back(property.key);
      }
    if (StringRef near = nearestName(value.key, unused, speller); !near.empty()) {
      suggest(fault, near);
      meant.insert({path.parent, near});
    } else if (!all.empty()) {
      fault.help += "; here it takes " + shortList(all, "and");
    }
    return fault;
  }

  void addMissing(const Violation &violation) {
    const JsonValue &object = *violation.value;
    StringRef name = violation.keywords.front()->string;
    if (meant.contains({&object, name}))
      return;
    std::string field = pathOf(object).below(name);
    ArgumentFault fault{field, placeOf(object), quote(action.name) + " needs " + quote(field),
                        "add " + jsonString(name)};
    const JsonValue *properties = violation.schema->find("properties");
    if (const JsonValue *schema = properties ? properties->find(name) : nullptr)
      fault.help += ": " + shorten(typeText(action.schema, *schema), 200);
    std::vector<StringRef> strangers;
    for (const JsonValue &member : object.members)
      if (properties && !properties->find(member.key))
        strangers.push_back(member.key);
    if (StringRef typo = nearestName(name, strangers, speller); !typo.empty()) {
      fault.place = object.find(typo)->writtenKey;
      suggest(fault, name);
    }
    add(std::move(fault));
  }

  void describeMismatch(const Violation &violation, const Path &path, ArgumentFault &fault) {
    const JsonValue &value = *violation.value;
    std::vector<std::string> wanted;
    std::vector<StringRef> strings;
    for (const JsonValue *keyword : violation.keywords) {
      for (const JsonValue &allowed : allowedValues(*keyword)) {
        wanted.push_back(shorten(compactJson(allowed.written), 60));
        if (allowed.isString())
          strings.push_back(allowed.string);
      }
      if (keyword->key == "type")
        for (const JsonValue &type : oneOrMany(*keyword))
          if (!llvm::is_contained(wanted, withArticle(type.string)))
            wanted.push_back(withArticle(type.string));
    }
    fault.message += wanted.empty()
                         ? " is not allowed"
                         : " must be " + shortList(wanted, "or") + ", not " + shown(value);
    fault.help = "use a value that the action allows";
    if (value.isNull())
      return offerRemoval(value, path, fault);
    if (value.members.empty())
      offerRequoting(violation, path, fault);
    if (value.isString() && fault.safety != Safety::Safe)
      if (StringRef near = nearestName(value.string, strings, speller); !near.empty())
        suggest(fault, near);
  }

  /// Offers a fix for a value that is right but for its quotes.
  void offerRequoting(const Violation &violation, const Path &path, ArgumentFault &fault) const {
    const JsonValue &value = *violation.value;
    std::string requoted = value.isString() ? value.string.trim().str() : jsonString(value.written);
    JsonValue other;
    if (fault.place != value.written || readJson(requoted, maxJsonDepth, other) ||
        llvm::none_of(violation.keywords,
                      [&](const JsonValue *keyword) { return assertionHolds(*keyword, other); }))
      return;
    fault.help = value.isString() ? "write it without quotes" : "write it in double quotes";
    fault.replacement = requoted;
    // A number may have lost zeros that its string needs, and a null may clear what is there.
    if (!other.isString() && !other.isNull() &&
        !llvm::is_contained(shapeAt(action.schema, path.keys).typeNames, "string"))
      fault.safety = Safety::Safe;
  }

  /// Offers to remove a null, unless the action could have been meant to clear the member.
  void offerRemoval(const JsonValue &null, const Path &path, ArgumentFault &fault) const {
    if (!path.parent || !path.parent->isObject() ||
        !(action.isReadOnly || shapeAt(action.schema, path.keys).hasDefault))
      return;
    ArrayRef<JsonValue> members = path.parent->members;
    Shape parent = shapeAt(action.schema, ArrayRef<std::string>(path.keys).drop_back());
    if (llvm::count_if(members, [&](const JsonValue &each) { return each.key == null.key; }) > 1 ||
        llvm::any_of(parent.members, [&](const Shape::Member &member) {
          return member.isRequired && member.name == null.key;
        }))
      return;
    // One of the commas beside the member goes with it.
    const char *begin = null.writtenKey.begin();
    const char *end = null.written.end();
    if (&null != &members.back())
      end = std::next(&null)->writtenKey.begin();
    else if (members.size() > 1)
      begin = std::prev(&null)->written.end();
    fault.help = "leave it out";
    fault.replacement = "";
    fault.replaced = StringRef(begin, end - begin);
    fault.safety = Safety::Safe;
  }

  void describeKeyword(const Violation &violation, ArgumentFault &fault) const {
    const JsonValue &member = *violation.keywords.front();
    Keyword keyword = keywordOf(member);
    std::string limit = limitWords(keyword).str() + " ";
    std::string actual = ", not " + shown(*violation.value);
    if (formOf(keyword) == KeywordForm::Number)
      fault.message += " must be " + limit + member.written.str() + actual;
    else if (formOf(keyword) == KeywordForm::Count)
      fault.message += " must have " + limit + countOf(sizeOf(member), countedNoun(keyword));
    else if (keyword == Keyword::Pattern)
      fault.message += " must match /" + shorten(member.string, 120) + "/" + actual;
    else if (keyword == Keyword::Format)
      fault.message += (" must be in the format " + quote(member.string) + ", as \"" +
                        formatNamed(member.string)->example + "\" is" + actual)
                           .str();
    else if (keyword == Keyword::Contains)
      fault.message += " has too few or too many items of the form " + rule(member);
    else if (keyword == Keyword::Not)
      fault.message += " must not have the form " + rule(member);
    else
      fault.message += " must have exactly one of the forms " + rule(member);
    fault.help = "use a value that the action allows";
  }

  static std::string rule(const JsonValue &schema) {
    return shorten(compactJson(schema.written), 200);
  }

  ArgumentFault other(const Violation &violation) {
    const JsonValue &value = *violation.value;
    Path path = pathOf(value);
    ArgumentFault fault{path.field(), placeOf(value), path.name()};
    if (violation.kind == Kind::Mismatch) {
      describeMismatch(violation, path, fault);
    } else if (violation.kind == Kind::Keyword) {
      describeKeyword(violation, fault);
    } else if (violation.kind == Kind::BadName) {
      fault = {path.field(), value.writtenKey, path.name() + " is not allowed as a name",
               "a name here has the form " + rule(*violation.schema)};
    } else if (violation.kind == Kind::Repeated) {
      fault.message += " repeats an earlier item";
      fault.help = "remove it";
    } else if (violation.kind == Kind::TooSlow) {
      fault.message += " takes too long to check against its pattern";
      fault.help = "use a value that fits the pattern, or a shorter one";
    } else {
      fault.message = "the arguments nest too deeply to be checked";
      fault.help = "flatten the data";
    }
    return fault;
  }

  const HostAction &action;
  const JsonValue &root;
  Speller &speller;
  std::vector<ArgumentFault> faults;
  std::set<std::pair<const char *, std::string>> reported;
  /// The members, each of an object, that a misspelt key was taken for.
  std::set<std::pair<const JsonValue *, StringRef>> meant;
};

} // namespace

std::vector<ArgumentFault> findArgumentFaults(const HostAction &action, const JsonValue &arguments,
                                              function_ref<Known(const JsonValue &)> known,
                                              Speller &speller) {
  std::vector<Violation> violations =
      findViolations(action.schema, arguments, known, action.unknownMembers);
  if (violations.empty())
    return {};
  return Wording(action, arguments, speller).run(violations);
}

} // namespace dialc
