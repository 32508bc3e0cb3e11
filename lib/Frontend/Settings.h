// Everything that flags and the configuration file say about how to compile.
#pragma once

#include "Basic/Codes.h"
#include "Basic/Options.h"
#include "Files/PathPattern.h"
#include "Wuce/Catalog.h"

namespace dialc {

/// Which `<!-- dialc: … -->` comments count. A model can write comments too.
enum class Inline : uint8_t { None, Externals, All };

struct Settings {
  Options options;
  Catalog catalog;
  /// No value turns a code off.
  std::map<Code, std::optional<Severity>> severities;
  /// Only `check` may let an error pass: every other command relies on input that has none.
  bool mayLowerErrors = false;
  Inline heeds = Inline::Externals;
  /// Keep, in comments, what DIAL has no place for when WUCE is translated.
  bool carryWuceFields = false;
  /// Stop at the syntax tree and the schema.
  bool syntaxOnly = false;

  /// Patterns are relative to this folder, which is absolute and ends in a slash.
  std::string root;
  std::vector<PathPattern> excludes;
  std::vector<std::pair<PathPattern, std::vector<std::string>>> externalsByPath;
  /// The command for each `env`.
  std::map<std::string, std::string> executors;
  /// Whether the user named the configuration file, rather than dialc finding it.
  bool configNamed = false;
};

} // namespace dialc
