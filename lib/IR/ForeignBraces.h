// Tells where a `{{name}}` that names no value belongs to some other language.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// `end`, `this` and their like, which Go's templates and Handlebars have.
bool isTemplateKeyword(StringRef path);

/// The braces of one text. It is searched once, at the first question.
class ForeignBraces {
public:
  ForeignBraces(StringRef text, Env env) : text(text), env(env) {}

  /// Whether the braces at `range`, which hold `path`, may well be text.
  bool has(Range range, StringRef path);

private:
  bool isInPythonTemplate(Range range) const;

  StringRef text;
  Env env;
  bool isSearched = false;
  /// It has a section of Handlebars or Mustache, or a statement of Jinja or Liquid.
  bool isTemplate = false;
  size_t firstAwk = npos;
  std::vector<Range> pythonTemplates;
};

} // namespace dialc
