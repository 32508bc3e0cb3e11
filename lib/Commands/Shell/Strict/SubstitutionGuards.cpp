// The guards of `$(…)`. bash turns `-e` off within it, keeps only the last status of those that
// are assigned, and drops the status of any other.
#include "Commands/Shell/Parse/Quoting.h"
#include "Commands/Shell/Strict/StatusGuards.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// Each level of quoting multiplies the quotes within it.
constexpr size_t maxQuotedDepth = 4;

/// Expands to nothing, and sets `__dial_errexit` to 0 unless `-e` is on. `e` is a digit in base 16.
constexpr StringRef noteErrorExit = "${__dial_empty[__dial_errexit=16#0${-//[^e]/}]-}";
/// Likewise, from what `__dial_trial` has found before the command.
constexpr StringRef noteTrial = "${__dial_empty[__dial_errexit=__dial_tried]-}";

bool isParsedSubstitution(const ShellNode &part) {
  return part.is(ShellKind::Substitution) && (part.text == "$(" || part.text == "`") &&
         !part.approximate && part.first->is(ShellKind::List) && part.first->first;
}

bool holds(const ShellNode &root, function_ref<bool(const ShellNode &)> test) {
  bool found = false;
  forEachNode(root, [&](const ShellNode &node) { found = found || test(node); });
  return found;
}

/// Those that are parts of an Assignment's value, or of its array's words, in order.
SmallVector<const ShellNode *, 2> substitutionsOf(const ShellNode &node) {
  SmallVector<const ShellNode *, 2> found;
  if (!node.is(ShellKind::Assignment))
    return found;
  auto addParts = [&](const ShellNode &word) {
    for (const ShellNode &part : word.children())
      if (isParsedSubstitution(part))
        found.push_back(&part);
  };
  addParts(node);
  if (const ShellNode *array = node.firstChild(ShellKind::Array))
    llvm::for_each(array->children(), addParts);
  return found;
}

/// Adds the outermost substitutions below the node, but for those in a subscript or a pattern.
void findSubstitutions(const ShellScript &script, const ShellNode &node,
                       SmallVectorImpl<const ShellNode *> &found) {
  if (isParsedSubstitution(node))
    found.push_back(&node);
  else if (node.is(ShellKind::Redirect))
    findSubstitutions(script, *node.last, found);
  else if (node.is(ShellKind::Word) || node.is(ShellKind::Assignment) ||
           node.is(ShellKind::Array) || node.is(ShellKind::Heredoc) ||
           node.expansion == Expansion::Default || node.expansion == Expansion::Assign ||
           (node.is(ShellKind::Arithmetic) && startsWith(script.written(node), "$((")))
    for (const ShellNode &child : node.children())
      findSubstitutions(script, child, found);
}

/// The command of a substitution that is just one simple command; else null.
const ShellNode *onlySimpleCommand(const ShellNode &substitution) {
  const ShellNode &list = *substitution.first;
  const ShellNode *only = list.first == list.last ? onlyCommand(*list.first) : nullptr;
  return only && only->is(ShellKind::Simple) ? only : nullptr;
}

/// `$(<file)`, which means the file's text only with nothing before it.
bool readsFile(const ShellNode &substitution) {
  const ShellNode *only = onlySimpleCommand(substitution);
  return only && only->first == only->last && only->first->is(ShellKind::Redirect);
}

/// Within these, bash does not tell a substitution that its function runs as a condition.
bool hidesCondition(const ShellNode &child) {
  return child.is(ShellKind::Redirect) || child.parent->is(ShellKind::For);
}

bool readsLastCommand(const ShellNode &node) {
  return node.is(ShellKind::Parameter) && matchesPattern("?|_|PIPESTATUS", node.text);
}

/// Follows a substitution. It expands to nothing; or, after a failure that `-e` would act on, to an
/// error, which ends the shell before the command starts.
std::string stopOnFailure(const ShellScript &script, const ShellNode &substitution) {
  const ShellNode *first = substitution.first->first->first;
  StringRef program = first ? ShellCalls(script, *first).program() : "";
  bool canBeNamed = !program.empty() && shellQuote(program) == program && !program.contains(',');
  return "${__dial_empty[$?]-${__dial_empty[$(__dial_stops $?)]?the substitution " +
         (canBeNamed ? "that starts with " + program.str() + " " : "") + "failed}}";
}

} // namespace

void StatusGuards::guardWords(const ShellNode &command) {
  SmallVector<const ShellNode *, 2> hidden;
  if (isInEval || command.enclosing(ShellKind::Function))
    for (const ShellNode &child : command.children())
      if (hidesCondition(child))
        findSubstitutions(script, child, hidden);
  // A trial is a command of its own, so it would change what these parameters say.
  bool needsTrial = !hidden.empty();
  if (needsTrial && holds(command, readsLastCommand))
    return;
  if (needsTrial)
    edits.insert(command.range.begin, " { __dial_trial; ");
  relaxExitTrap(command);
  guardSubstitutions(command, needsTrial ? noteTrial : noteErrorExit);
  guardEval(command);
  if (needsTrial)
    edits.insert(command.range.end, "; }");
}

/// `note` sets `__dial_errexit` before each.
void StatusGuards::guardSubstitutions(const ShellNode &command, StringRef note) {
  ShellCalls calls(script, command);
  // A test asks about the output, whatever the status.
  if (matchesPattern("[|test", calls.program()) ||
      (declaresVariables(calls.program()) && guardDeclaration(calls)))
    return;
  bool keepsStatus = command.is(ShellKind::Simple) && calls.empty();
  bool followsOne = false;
  for (const ShellNode &child : command.children()) {
    SmallVector<const ShellNode *, 2> substitutions;
    if (keepsStatus && child.is(ShellKind::Assignment))
      // An array may well be empty.
      guardAssignment(child, child.firstChild(ShellKind::Array) ? Output::Used : Output::Shown,
                      followsOne);
    else if (!command.is(ShellKind::Case) || child.is(ShellKind::Redirect))
      findSubstitutions(script, child, substitutions);
    for (const ShellNode *substitution : substitutions)
      guardInserted(*substitution, note);
  }
}

/// `followsOne` says whether the command has had a substitution before.
void StatusGuards::guardAssignment(const ShellNode &assignment, Output output, bool &followsOne) {
  output = reader.isTested(assignment.text) ? Output::Tested : output;
  SmallVector<const ShellNode *, 2> assigned = substitutionsOf(assignment);
  SmallVector<const ShellNode *, 2> all;
  findSubstitutions(script, assignment, all);
  ArrayRef<const ShellNode *> rest = assigned;
  for (const ShellNode *substitution : all) {
    if (rest.empty() || rest.front() != substitution) {
      guardInserted(*substitution, noteErrorExit);
      continue;
    }
    rest = rest.drop_front();
    // A later substitution starts with the status of the one before it, and so ends if that failed.
    bool isLater = std::exchange(followsOne, true);
    if (!readsFile(*substitution) && (isLater || needsGuardsWithin(*substitution, output))) {
      edits.insert(substitution->range.begin, noteErrorExit);
      guardWithin(*substitution, output, isLater);
    }
  }
}

/// A substitution whose status bash drops, as in `echo "$(…)"`.
void StatusGuards::guardInserted(const ShellNode &substitution, StringRef note) {
  // With `$?` or `2>/dev/null`, the script expects a failure.
  if (usesPosixMode || holds(substitution, [&](const ShellNode &node) {
        return (node.is(ShellKind::Parameter) && node.text == "?") || reader.discardsErrors(node);
      }))
    return;
  edits.insert(substitution.range.begin, note);
  if (needsGuardsWithin(substitution, Output::Inserted))
    guardWithin(substitution, Output::Inserted, false);
  edits.insert(substitution.range.end, stopOnFailure(script, substitution));
}

/// False if its status is that of one program, and means what it says.
bool StatusGuards::needsGuardsWithin(const ShellNode &substitution, Output output) const {
  const ShellNode *only = onlySimpleCommand(substitution);
  if (!only)
    return true;
  return !readsFile(substitution) &&
         (reader.callsFunction(*only) || ShellCalls(script, *only).program() == "eval" ||
          !excuseFor(*only, {Status::Passed, output}).empty() ||
          holds(*only, isParsedSubstitution));
}

void StatusGuards::guardWithin(const ShellNode &substitution, Output output, bool keepsFailure) {
  const ShellNode &list = *substitution.first;
  Range content(list.first->range.begin, substitution.range.end - 1);
  edits.insert(content.begin,
               keepsFailure ? R"(__dial_inherit "$?"; )" : R"(__dial_inherit "$?" && :; )");
  bool endsLate = false;
  bool hasHeredoc = false;
  forEachNode(list, [&](const ShellNode &node) {
    if (node.is(ShellKind::Heredoc) && node.enclosing(ShellKind::Substitution) == &substitution) {
      hasHeredoc = substitution.text == "$(";
      endsLate = endsLate || node.range.end > content.end;
    }
  });
  if (!hasHeredoc) {
    guardList(list, {Status::Passed, output});
  } else if (!endsLate && quotedDepth < maxQuotedDepth) {
    // bash 5.2 prints what it has parsed of `$(…)` and parses that again, which loses a `;` after
    // a heredoc. It leaves a string alone.
    edits.insert(content.begin, "eval ");
    edits.beginQuote(content.begin);
    ++quotedDepth;
    guardList(list, {Status::Passed, output});
    --quotedDepth;
    edits.endQuote(content.end);
  }
}

/// `export x=$(…)` has the status of `export`, so it becomes `tmp=$(…); export x="$tmp"`.
/// False if it has no such value, or cannot be written so.
bool StatusGuards::guardDeclaration(const ShellCalls &calls) {
  const ShellNode &command = calls.command;
  bool declaresArrays = matchesForm({.with = "-a"}, calls.arguments());
  auto isMovable = [&](const ShellNode &child) {
    if (child.is(ShellKind::Word))
      return isLiteral(child) && !child.text.contains('\n');
    StringRef written = script.written(child);
    return child.is(ShellKind::Assignment) && written.substr(child.text.size(), 1) == "=" &&
           (child.firstChild(ShellKind::Array) ? !written.contains("]=") : !declaresArrays);
  };
  auto isPlain = [](const ShellNode &child) { return substitutionsOf(child).empty(); };
  if (llvm::all_of(command.children(), isPlain) || !command.first->is(ShellKind::Word) ||
      !llvm::all_of(command.children(), isMovable) || script.written(command).contains("$?") ||
      matchesForm({.with = "-A"}, calls.arguments()))
    return false;
  std::string declaration;
  size_t count = 0;
  edits.insert(command.range.begin, " { ");
  for (const ShellNode &child : command.children()) {
    if (child.is(ShellKind::Word)) {
      declaration += " " + child.text.str();
      edits.replace(child.range, "");
      continue;
    }
    std::string temporary = "__dial_" + llvm::utostr(++count);
    declaration += " " + child.text.str() +
                   (child.firstChild(ShellKind::Array) ? "=(\"${" + temporary + "[@]}\")"
                                                       : "=\"$" + temporary + "\"");
    edits.replace({child.range.begin, child.range.begin + child.text.size()}, temporary);
    bool followsOne = false;
    guardAssignment(child, Output::Used, followsOne);
    edits.insert(child.range.end, ";");
  }
  edits.insert(command.range.end, declaration + "; }");
  return true;
}

} // namespace dialc
