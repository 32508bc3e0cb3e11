#include "Host/Assertion.h"

#include <algorithm>
#include <cmath>

// valijson includes <iostream> and, with exceptions on, does not use it. With GCC 12 that header
// would set up the standard streams at each start of dialc.
#define _GLIBCXX_IOSTREAM // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
#define VALIJSON_USE_EXCEPTIONS 1
#include <valijson/adapters/rapidjson_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/validation_visitor.hpp>

namespace dialc {
namespace {

using namespace valijson::constraints;
using Allocator = rapidjson::CrtAllocator;
using Value = rapidjson::GenericValue<rapidjson::UTF8<>, Allocator>;
using Adapter = valijson::adapters::GenericRapidJsonAdapter<Value>;

Value viewOf(StringRef text) {
  return Value(rapidjson::StringRef(text.empty() ? "" : text.data(), text.size()));
}

/// The value with its members, down to `depth` levels. Strings are not copied.
Value convert(const JsonValue &value, size_t depth) {
  if (value.isString())
    return viewOf(value.string);
  if (value.isNumber()) {
    // JSON Schema takes 2.0 for an integer, and valijson goes by the type that it is given.
    double number = numberOf(value);
    bool isWhole = std::trunc(number) == number && std::abs(number) < 0x1p63;
    return isWhole ? Value(static_cast<int64_t>(number)) : Value(number);
  }
  if (!value.isArray() && !value.isObject())
    return value.isNull() ? Value() : Value(isTrue(&value));
  Allocator allocator;
  Value result(value.isArray() ? rapidjson::kArrayType : rapidjson::kObjectType);
  for (size_t index = 0; depth > 0 && index < value.members.size(); ++index) {
    const JsonValue &member = value.members[index];
    if (value.isArray())
      result.PushBack(convert(member, depth - 1), allocator);
    else
      result.AddMember(viewOf(member.key), convert(member, depth - 1), allocator);
  }
  return result;
}

template <typename Kind, typename Fill> std::shared_ptr<Constraint> make(Fill fill) {
  auto constraint = std::make_shared<Kind>();
  fill(*constraint);
  return constraint;
}

std::shared_ptr<Constraint> constraintFor(const JsonValue &member, Keyword keyword) {
  switch (keyword) {
  case Keyword::Type:
    return make<TypeConstraint>([&](auto &type) {
      for (const JsonValue &name : oneOrMany(member))
        type.addNamedType(TypeConstraint::jsonTypeFromString(name.string.str()));
    });
  case Keyword::Enum:
  case Keyword::Const:
    return make<EnumConstraint>([&](auto &values) {
      for (const JsonValue &value : allowedValues(member))
        values.addValue(Adapter(convert(value, maxJsonDepth)));
    });
  case Keyword::Minimum:
  case Keyword::ExclusiveMinimum:
    return make<MinimumConstraint>([&](auto &bound) {
      bound.setMinimum(numberOf(member));
      bound.setExclusiveMinimum(keyword == Keyword::ExclusiveMinimum);
    });
  case Keyword::Maximum:
  case Keyword::ExclusiveMaximum:
    return make<MaximumConstraint>([&](auto &bound) {
      bound.setMaximum(numberOf(member));
      bound.setExclusiveMaximum(keyword == Keyword::ExclusiveMaximum);
    });
  case Keyword::MinLength:
    return make<MinLengthConstraint>([&](auto &bound) { bound.setMinLength(sizeOf(member)); });
  case Keyword::MaxLength:
    return make<MaxLengthConstraint>([&](auto &bound) { bound.setMaxLength(sizeOf(member)); });
  case Keyword::MinItems:
    return make<MinItemsConstraint>([&](auto &bound) { bound.setMinItems(sizeOf(member)); });
  case Keyword::MaxItems:
    return make<MaxItemsConstraint>([&](auto &bound) { bound.setMaxItems(sizeOf(member)); });
  case Keyword::MinProperties:
    return make<MinPropertiesConstraint>(
        [&](auto &bound) { bound.setMinProperties(sizeOf(member)); });
  default:
    assert(keyword == Keyword::MaxProperties);
    return make<MaxPropertiesConstraint>(
        [&](auto &bound) { bound.setMaxProperties(sizeOf(member)); });
  }
}

/// How many levels of members the keyword looks at.
size_t depthSeenBy(Keyword keyword) {
  if (keyword == Keyword::Enum || keyword == Keyword::Const)
    return maxJsonDepth;
  return keyword >= Keyword::MinItems ? 1 : 0;
}

} // namespace

Assertion::Assertion(const JsonValue &member)
    : keyword(keywordOf(member)), constraint(constraintFor(member, keyword)) {}

bool Assertion::holdsFor(const JsonValue &value) const {
  Value converted = convert(value, depthSeenBy(keyword));
  std::string withoutNul;
  if (formOf(keyword) == KeywordForm::Count && value.string.contains('\0')) {
    // valijson stops counting characters at a NUL.
    withoutNul = value.string;
    std::replace(withoutNul.begin(), withoutNul.end(), '\0', ' ');
    converted = viewOf(withoutNul);
  } else if (keyword == Keyword::Type && converted.IsDouble() &&
             std::abs(converted.GetDouble()) >= 0x1p63) {
    converted.SetInt(0); // An integer too, though 64 bits cannot hold it.
  }
  std::unordered_map<std::string, std::regex> noPatterns;
  valijson::ValidationVisitor<Adapter> visitor(Adapter(converted), {}, true, nullptr, noPatterns);
  return constraint->accept(visitor);
}

} // namespace dialc
