// What dialc knows of a step's command, and how values reach it, whatever its env. All offsets are
// into the command's text.
#pragma once

#include "Basic/Failure.h"
#include "Basic/Source.h"
#include "Commands/Env.h"
#include "Commands/Paths.h"

#include <optional>
#include <string>
#include <vector>

namespace dialc {

/// The place of a `{{reference}}` in a command. Slots come in order, and do not overlap.
struct Slot {
  Range range;
  /// The value is a number ask's answer, so arithmetic on it runs no code.
  bool isNumber = false;
  /// The value is known to be a text, such as what a process printed, and so is no list.
  bool isText = false;
};

struct Finding {
  Range range;
  std::string message;
  std::string help;
};

/// A place where a shell script names a variable.
struct VariableUse {
  enum class Kind : uint8_t {
    Read,
    /// `${NAME:-default}` and its like, which need no value.
    ReadWithDefault,
    Set,
    /// Set by the `export` that ends the script, so for nothing in it.
    FinalExport,
  };
  Kind kind;
  std::string name;
  /// For a read, all of `$NAME` or `${NAME…}`.
  Range range;
};

/// The help for a value in a file that is run, by the same step or by another.
constexpr StringRef helpForCodeFile =
    "keep the value out of the file, and let its code read an argument or the environment";

/// A command's first faults are enough, and each costs time to place in the source.
constexpr size_t maxFindings = 16;

struct CommandFacts {
  /// Why the command cannot run.
  std::vector<Finding> faults;
  /// The slots whose value would be code.
  std::vector<Finding> unsafeSlots;
  /// The first part that destroys data.
  std::optional<Range> destructive;
  /// The first part that would wait for a person, or never end.
  std::optional<Finding> interactive;

  /// The literal paths that the command names, runs or changes, in order.
  std::vector<PathUse> paths;
  /// The files into which the command writes a value. Each range is the place of that value.
  std::vector<PathUse> valueFiles;

  // These are known of SQL only.
  /// The first part at which the step will fail, although it can start.
  std::optional<Finding> failure;
  /// The first part that can run, but seldom means what it seems to.
  std::optional<Finding> doubt;
  /// The first UPDATE or DELETE of every row. A yes to the step may have been meant for a few.
  std::optional<Finding> everyRow;
  /// Each `:name`, which a context key must fill.
  std::vector<VariableUse> parameters;

  /// The names that a Python step surely defines at its top level, and those that it reads and
  /// surely does not define. Each range is the name's first such place.
  std::vector<Range> definedNames, undefinedNames;

  // The rest is known of shell commands only.
  std::vector<VariableUse> variables;
  /// It sources a file or uses `eval`.
  bool setsUnknownVariables = false;
  /// It does nothing but `cd`.
  bool onlyChangesDirectory = false;
  /// The last command, if all that it does is to source a file.
  std::optional<Range> finalSource;

  /// The reads that find nothing unless the environment has the variable: the script neither sets
  /// it, nor gives it a default, nor tests it anywhere.
  std::vector<VariableUse> requiredVariables() const;
};

CommandFacts inspectCommand(Env env, StringRef text, ArrayRef<Slot> slots);

struct BoundValue {
  /// What the bound text calls it: a variable or a parameter.
  std::string name;
  std::string json;
};

/// A command that is ready for its executor. No value is code in it.
struct BoundCommand {
  std::string text;
  std::vector<BoundValue> values;
  /// A shell script whose last command is `cd`. If it succeeds, it writes its directory to the file
  /// that `directoryFileVariable` names.
  bool handsOnDirectory = false;
};

/// A bound shell script runs as `bash FLAGS… FILE`, with each value's text in the variable of its
/// name.
constexpr StringRef bashFlags[] = {"-e", "-O", "extglob"};
constexpr StringRef directoryFileVariable = "DIALC_DIRECTORY_FILE";

/// `values` holds the JSON value of each slot. An error is why the step fails, unrun.
Expected<BoundCommand> bindCommand(Env env, StringRef text, ArrayRef<Slot> slots,
                                   ArrayRef<std::string> values);

} // namespace dialc
