// The JSON Schema of one action's arguments, or of its result.
#pragma once

#include "Host/Keyword.h"
#include "Host/Pattern.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

namespace dialc {

/// Something to say about a place in a description, which `place` is a view of.
struct SchemaRemark {
  StringRef place;
  std::string message;
};

/// The patterns of a whole description, by their text: most occur again and again.
using Patterns = llvm::StringMap<Pattern>;

/// After a `scan` that found no fault, each keyword has the right form, and following `$ref`s ends.
/// From then on threads may share it.
class ArgumentSchema {
public:
  /// Both arguments must outlive the schema.
  ArgumentSchema(const JsonValue &root, Patterns &patterns) : root(root), patterns(patterns) {}

  /// Returns the first fault. Adds each keyword that will not be enforced to `unenforced`.
  std::optional<SchemaRemark> scan(std::vector<SchemaRemark> &unenforced);

  /// The members of a schema that count. Up to draft 7, a `$ref` hides those beside it.
  ArrayRef<JsonValue> keywordsOf(const JsonValue &schema) const;
  bool isEnforced(const JsonValue &keyword) const { return !skipped.contains(&keyword); }
  /// The schema that a `$ref` names; null if it is not enforced.
  const JsonValue *targetOf(const JsonValue &ref) const { return targets.lookup(&ref); }
  /// For the text of an enforced pattern or format.
  const Pattern &patternFor(StringRef source) const { return patterns.find(source)->second; }

  const JsonValue &root;

private:
  friend class SchemaScanner;

  Patterns &patterns;
  bool refHidesSiblings = false;
  llvm::DenseSet<const JsonValue *> skipped;
  llvm::DenseMap<const JsonValue *, const JsonValue *> targets;
};

} // namespace dialc
