// What a schema wants, for a reader: an editor's completions, a message, or the model's prompt.
#pragma once

#include "Host/ArgumentSchema.h"

namespace dialc {

/// What may stand at one place in an action's arguments, over all branches of a union.
struct Shape {
  struct Member {
    StringRef name;
    std::string type;
    StringRef description;
    bool isRequired;
  };

  /// As `typeText` gives it.
  std::string type;
  StringRef description;
  /// JSON Schema's names of the types; empty if it names none.
  std::vector<StringRef> typeNames;
  /// The values of `enum` and `const`, as JSON.
  std::vector<std::string> values;
  std::vector<Member> members;
  bool hasDefault = false;
  /// A schema says what else an object may hold: `true` if all that do allow nothing.
  std::optional<bool> forbidsOthers;
};

/// `path` has a key, or an index in digits, for each level. The shape is empty if the schema says
/// nothing of that place.
Shape shapeAt(const ArgumentSchema &whole, ArrayRef<std::string> path);

/// A key of a path that a schema does not know.
struct MissingMember {
  /// Its index in the path.
  size_t level;
  /// The schema rules it out, and does not merely leave it unlisted.
  bool isCertain;
  std::vector<StringRef> known;
};

/// Text may hold JSON, so anything may be below a string.
std::optional<MissingMember> findMissingMember(const ArgumentSchema &whole,
                                               ArrayRef<std::string> path);

/// On one line, in the style of TypeScript: `{title: string, tags?: ("a"|"b")[]}`.
std::string typeText(const ArgumentSchema &whole, const JsonValue &schema);

/// The same for the whole schema, with limits, defaults and descriptions, and then a line
/// `NAME = TYPE` for each definition that it names. Text from the schema is in JSON strings.
/// `ownName` stands where the schema refers to itself.
std::vector<std::string> signatureOf(const ArgumentSchema &whole, StringRef ownName);

/// A name as it is, or as a JSON string if it could be taken for more than a name.
std::string nameText(StringRef name);
/// A description on one line, as a JSON string.
std::string descriptionText(StringRef description);

} // namespace dialc
