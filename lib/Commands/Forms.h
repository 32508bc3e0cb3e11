// The rows of schema/programs.txt and schema/destructive.txt, which say what each kind means.
#pragma once

#include "Commands/Shell/Parse/Tree.h"

namespace dialc {

enum class FormKind : uint8_t {
  Wrapper,
  Timer,
  Remote,
  Image,
  Interpreter,
  Client,
  Database,
  Filter,
  Joiner,
  Login,
  Trap,
  Download,
  Test,
  Search,
  Listing,
  Kills,
  Reader,
  ReadsNothing,
  Pastes,
  Flagged,
  Partial,
  Interactive,
  Endless,
  Deletes,
  Writes,
  Makes,
  Moves,
  Copies,
  Edits,
  Outputs,
  Alters,
  Needs,
  Shell,
  Sql,
  Python,
  Http,
  Harmless,
  Stream,
  Rebuilt,
  CodeVariable,
};

enum class CodeLanguage : uint8_t { Other, Shell, Python, Sql, Sed, Awk, Jq, Calculator };

struct Form {
  FormKind kind;
  CodeLanguage language = CodeLanguage::Other;
  /// One of the alternatives of the row's first word.
  StringRef name;
  /// Each is words with blanks between them, as in the file.
  StringRef subcommands, with, unless, takes, path;
};

/// The forms of a program, or else of its name without a version or suffix.
ArrayRef<Form> formsOfProgram(StringRef program);

/// The forms of a kind from Sql on, which name no program.
ArrayRef<Form> formsOfKind(FormKind kind);

/// Whether `test` holds for one of the words of a Form's list.
bool anyWord(StringRef list, function_ref<bool(StringRef)> test);

/// `pattern` is a word of a form: alternatives, with perhaps one `*` in each, or one at each end.
bool matchesPattern(StringRef pattern, StringRef word);

/// A word of a command, or the value that is joined to a flag.
struct Argument {
  /// As ShellScript::unquoted gives it.
  StringRef text;
  const ShellNode *word;

  bool isFlag() const { return text.size() > 1 && text.front() == '-'; }
};
using Arguments = ArrayRef<Argument>;

/// The arguments after the form's subcommands, if they have those.
std::optional<Arguments> afterSubcommands(const Form &form, Arguments arguments);

/// Whether they have the form's subcommands, an argument of its `with` and none of its `unless`.
bool matchesForm(const Form &form, Arguments arguments);

/// Reads the flags that come first, and gives what follows them. `visit` gets each flag of the
/// form's `with` with its value, and each of its `unless` with null.
Arguments skipFlags(const Form &form, Arguments arguments,
                    function_ref<void(const Argument *value)> visit = nullptr);

/// All that is neither a flag nor a flag's value, wherever the flags stand.
SmallVector<Argument, 4> operandsOf(const Form &form, Arguments arguments,
                                    function_ref<void(const Argument *value)> visit = nullptr);

} // namespace dialc
