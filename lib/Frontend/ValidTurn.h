// The proof that a turn may be planned or run.
#pragma once

#include "Frontend/Compilation.h"

#include <cassert>

namespace dialc {

/// Whether an error with this code can come of a change to the host's actions, or to how calls
/// are checked.
inline bool dependsOnHost(Code code) {
  return code == Code::UnknownAction || code == Code::InvalidArguments ||
         code == Code::DanglingRef || code == Code::DuplicateCall;
}

/// Whether an error with this code leaves no graph that a session could run.
inline bool breaksGraph(Code code) {
  return makesUnreadable(code) || code == Code::DuplicateId || code == Code::InvalidPayload ||
         code == Code::InvalidValue || code == Code::MissingAttribute ||
         code == Code::UnknownElement || code == Code::MisplacedElement;
}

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
  /// For a turn that is under way, and so was valid when it began.
  static std::optional<ValidTurn> despite(const Compilation &compilation,
                                          function_ref<bool(Code)> isTolerated) {
    auto stops = [&](const Diagnostic &diagnostic) {
      return diagnostic.severity == Severity::Error && !isTolerated(diagnostic.code);
    };
    if (compilation.graphs.empty() || llvm::any_of(compilation.diagnostics, stops))
      return std::nullopt;
    return ValidTurn(compilation);
  }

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
