// How to compile. One value may serve many compilations, on any number of threads.
#pragma once

#include "Basic/Codes.h"
#include "Basic/Options.h"
#include "Wuce/Catalog.h"

namespace dialc {

class Linting;
class XmlSchema;

/// Which `<!-- dialc: … -->` comments count. A model can write comments too.
enum class AllowedDirectives : uint8_t { None, Externals, All };

struct Settings {
  Options options;
  Catalog catalog;
  /// Lent by the caller. It judges the envelopes whose root it declares: in place of the built-in
  /// vocabulary if errors may be lowered, and otherwise as well.
  XmlSchema *schema = nullptr;
  /// Lent by the caller, if other linters are to look at the steps.
  Linting *linting = nullptr;
  /// No value turns a code off.
  std::map<Code, std::optional<Severity>> severities;
  /// Only `check` may let an error pass: every other command relies on input that has none.
  bool mayLowerErrors = false;
  AllowedDirectives directives = AllowedDirectives::Externals;
  /// Keep, in comments, what DIAL has no place for when WUCE is translated.
  bool carryWuceFields = false;
  /// Stop at the syntax tree and the schema.
  bool syntaxOnly = false;
};

} // namespace dialc
