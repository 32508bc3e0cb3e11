// The proof that a turn may be planned or run.
#pragma once

#include "Frontend/Compilation.h"

#include <cassert>

namespace dialc {

/// A view of a compilation that has at least one envelope, went through every pass, and has no
/// error, not even one that a setting or a comment turned off. The compilation must outlive it.
class ValidTurn {
public:
  static std::optional<ValidTurn> of(const Compilation &compilation) {
    if (compilation.graphs.empty() || compilation.hasHiddenErrors ||
        compilation.diagnostics.hasErrors())
      return std::nullopt;
    return ValidTurn(compilation);
  }
  static std::optional<ValidTurn> of(const Compilation &&) = delete;

  const Source &source() const { return compilation->source; }
  ArrayRef<std::string> mendedFaults() const { return compilation->mendedFaults; }
  /// One for each envelope.
  ArrayRef<CheckedGraph> graphs() const { return compilation->graphs; }
  /// For a caller that has made sure of there being one envelope.
  const Graph &graph() const {
    assert(graphs().size() == 1);
    return graphs().front().graph;
  }

private:
  explicit ValidTurn(const Compilation &compilation) : compilation(&compilation) {}

  const Compilation *compilation;
};

} // namespace dialc
