// The guards within `x=$(…)`, where bash turns `-e` off, and of which it keeps only the last
// status.
#include "Commands/ShellStatusGuards.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

bool isParsedSubstitution(const ShellNode &part) {
  return part.is(ShellKind::Substitution) && (part.text == "$(" || part.text == "`") &&
         !part.approximate && part.first->is(ShellKind::List) && part.first->first;
}

bool holdsHeredoc(const ShellNode &root) {
  bool found = false;
  forEachNode(root, [&](const ShellNode &node) { found = found || node.is(ShellKind::Heredoc); });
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

} // namespace

void StatusGuards::guardAssignments(const ShellNode &command) {
  if (llvm::all_of(command.children(),
                   [](const ShellNode &child) { return substitutionsOf(child).empty(); }))
    return;
  if (ShellCalls calls(script, command); !calls.empty()) {
    if (declaresVariables(calls.program()))
      guardDeclaration(calls);
    return;
  }
  bool handsOnFlags = false;
  bool followsOne = false;
  for (const ShellNode &child : command.children()) {
    // An array may well be empty.
    Output output = child.firstChild(ShellKind::Array) ? Output::Used : Output::Shown;
    handsOnFlags |= guardSubstitutions(child, output, followsOne);
  }
  if (handsOnFlags)
    edits.insert(command.range.begin, "__dial_flags=$- ");
}

/// Gives whether one of them turns `-e` on again, for which it needs `__dial_flags`. `followsOne`
/// says whether the command has had a substitution before.
bool StatusGuards::guardSubstitutions(const ShellNode &assignment, Output output,
                                      bool &followsOne) {
  bool needsFlags = false;
  Place place{Status::Passed, reader.isTested(assignment.text) ? Output::Tested : output};
  for (const ShellNode *part : substitutionsOf(assignment)) {
    const ShellNode &list = *part->first;
    const ShellNode *only = list.first == list.last ? onlyCommand(*list.first) : nullptr;
    bool isSimple = only && only->is(ShellKind::Simple);
    // `$(<file)` means the file's text only with nothing before it.
    if (isSimple && only->first == only->last && only->first->is(ShellKind::Redirect)) {
      followsOne = true;
      continue;
    }
    bool isLater = std::exchange(followsOne, true);
    if (!isLater && isSimple && !reader.callsFunction(*only) && excuseFor(*only, place).empty())
      continue;
    needsFlags = true;
    // A later substitution starts with the status of the one before it, and so ends if that failed.
    edits.insert(list.first->range.begin,
                 isLater ? R"(__dial_inherit "$?"; )" : R"(__dial_inherit "$?" && :; )");
    if (holdsHeredoc(list))
      guardBesideHeredoc(list, place.output);
    else
      guardList(list, place);
  }
  return needsFlags;
}

/// Within `$(…)`, bash 5.2 loses the first `;` after a heredoc, so these guards add none.
void StatusGuards::guardBesideHeredoc(const ShellNode &list, Output output) {
  constexpr StringRef keep = R"(__dial_stages=("${PIPESTATUS[@]}"))";
  for (const ShellNode *next = list.first; next;) {
    Chain chain = chainFrom(*next);
    const ShellNode &last = *chain.back();
    next = last.next;
    if (!last.last || last.joint == Joint::Background ||
        llvm::is_contained(reader.findTested(chain), true) ||
        (next && reader.testsLastStatus(*next)))
      continue;
    // It also misplaces the body of a heredoc whose command stands between two operators.
    if (holdsHeredoc(*last.last))
      continue;
    if (!onlyCommand(last))
      edits.insert(last.range.end, " && " + keep + " || " + keep +
                                       R"( && __dial_pipe "${__dial_stages[-1]}" )" +
                                       pipeMask(last, output) + R"( "${__dial_stages[@]}")");
    else if (chain.size() > 1)
      edits.insert(last.range.end, R"( || __dial_status "$?")");
  }
}

/// `export x=$(…)` has the status of `export`, so it becomes `tmp=$(…); export x="$tmp"`.
void StatusGuards::guardDeclaration(const ShellCalls &calls) {
  const ShellNode &command = calls.command;
  bool declaresArrays = matchesForm({.with = "-a"}, calls.arguments());
  auto isMovable = [&](const ShellNode &child) {
    if (child.is(ShellKind::Word))
      return isLiteral(child) && !child.text.contains('\n');
    StringRef written = script.written(child);
    return child.is(ShellKind::Assignment) && written.substr(child.text.size(), 1) == "=" &&
           (child.firstChild(ShellKind::Array) ? !written.contains("]=") : !declaresArrays);
  };
  if (!command.first->is(ShellKind::Word) || !llvm::all_of(command.children(), isMovable) ||
      script.written(command).contains("$?") || matchesForm({.with = "-A"}, calls.arguments()))
    return;
  std::string declaration;
  size_t count = 0;
  edits.insert(command.range.begin, " { __dial_flags=$-; ");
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
    guardSubstitutions(child, Output::Used, followsOne);
    edits.insert(child.range.end, ";");
  }
  edits.insert(command.range.end, declaration + "; }");
}

} // namespace dialc
