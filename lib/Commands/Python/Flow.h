// Which variables and files of a `python` step hold a value. Whatever a statement sets, feeds or
// writes from a value is one too, in any order and in any scope.
#pragma once

#include "Commands/Python/Lexer.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace dialc {

struct PythonValue {
  /// The language that a function such as `shlex.quote` has escaped the value for. Any other
  /// function may undo that, and so its arguments' quoting is Lost.
  enum class Quoting : uint8_t { None, Shell, Json, Lost };
  /// The reference, or the name of a `DIAL_` variable, that the value comes from.
  Range origin;
  Quoting quoting = Quoting::None;
};

class PythonFlow {
public:
  struct Assignment {
    /// A variable becomes the source, is extended by it, gets it as one more item, or takes some
    /// part of it.
    enum class Kind : uint8_t { Whole, Extension, Item, Part };
    Kind kind;
    TokenSpan source;
  };

  explicit PythonFlow(const PythonSource &source);

  /// A value that the expression may hold. One that is not quoted comes first.
  std::optional<PythonValue> valueIn(TokenSpan expression) const;
  /// A value that is written to a file, a pipe or a stream.
  std::optional<PythonValue> writtenValue() const;
  /// A value that is put into `os.environ`.
  std::optional<PythonValue> exportedValue() const { return valueOf(".environ"); }
  ArrayRef<Assignment> assignmentsTo(StringRef variable) const;
  /// The literal paths that values are written to.
  std::vector<PathUse> valueFiles() const;

private:
  /// A holder is a variable's name, `.` and a member's name, or `"` and a file's path.
  using Holders = std::vector<std::string>;
  struct Edge {
    TokenSpan source;
    Holders targets;
  };
  /// Gets a value that stands in the text; or else a holder, with the quoting around it.
  using MentionVisitor = function_ref<void(StringRef holder, PythonValue)>;

  void readDeclaration(size_t keyword);
  void readStatement(TokenSpan statement);
  void readBinder(size_t index);
  void readCall(size_t name);
  void passArguments(size_t name, ArrayRef<size_t> parameters);
  void assign(TokenSpan targets, Assignment assignment);
  void change(TokenSpan object, Assignment assignment, unsigned depth);
  void addHolders(TokenSpan targets, Holders &holders) const;
  void addPaths(TokenSpan expression, unsigned depth, Holders &holders) const;
  void forEachMention(TokenSpan span, PythonValue::Quoting quoting, MentionVisitor visit) const;
  void visitToken(size_t index, PythonValue::Quoting quoting, MentionVisitor visit) const;
  std::optional<PythonValue> valueOf(StringRef holder) const;
  void spread();

  const PythonSource &source;
  llvm::StringSet<> modules;
  /// The tokens that name the parameters of each function of the step.
  llvm::StringMap<std::vector<size_t>> functions;
  StringRef lastClass;
  /// The parameters of the functions that the statement being read hands on.
  std::vector<size_t> handedOn;
  /// Each `def` whose body is being read, with its indentation.
  std::vector<std::pair<size_t, StringRef>> enclosing;
  llvm::StringMap<std::vector<Assignment>> assignments;
  std::vector<Edge> edges;
  /// The object, and what it takes, of each change such as `list.append(…)` or `table[key] = …`.
  std::vector<std::pair<TokenSpan, Assignment>> changes;
  /// The file, and what is written to it, of each write.
  std::vector<std::pair<TokenSpan, TokenSpan>> writes;
  llvm::StringMap<PythonValue> values;
};

} // namespace dialc
