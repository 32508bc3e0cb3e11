#include "Commands/Shell/Strict/StatusGuards.h"

namespace dialc {
namespace {

/// An expansion of all the variables that `read` sets.
std::string valuesRead(Arguments arguments) {
  std::string values;
  for (const Argument &argument : llvm::reverse(arguments)) {
    if (argument.text.empty() || shellNameSize(argument.text) != argument.text.size())
      break;
    values += "${" + argument.text.str() + "-}";
  }
  return values.empty() ? "${REPLY-}" : values;
}

} // namespace

void StatusGuards::guardScript() { guardList(script.root(), {Status::Passed}); }

void StatusGuards::guardFunctions() {
  // A function that is sent to another shell would not find the guards there.
  if (llvm::any_of(ArrayRef<StringRef>{"export -f", "declare -f", "typeset -f"},
                   [&](StringRef words) { return script.text.contains(words); }))
    return;
  forEachNode(script.root(), [&](const ShellNode &node) {
    if (node.is(ShellKind::Function) && !node.enclosing(ShellKind::Substitution))
      guardCommand(*node.last, {Status::Passed});
  });
}

/// Puts braces around the range and the suffix, unless that is empty. `inner` edits within it.
void StatusGuards::wrap(Range range, StringRef suffix, function_ref<void()> inner) {
  if (!suffix.empty())
    edits.insert(range.begin, " { ");
  inner();
  if (!suffix.empty())
    edits.insert(range.end, suffix + "; }");
}

void StatusGuards::guardList(const ShellNode &list, Place place) {
  for (const ShellNode *next = list.first; next;) {
    Chain chain = chainFrom(*next);
    next = chain.back()->next;
    if (chain.back()->joint == Joint::Background) {
      // Braces around a job would change what `$!` names.
      const ShellNode *job = chain.size() == 1 ? onlyCommand(*chain[0]) : nullptr;
      if (job && !job->is(ShellKind::Simple) && !job->is(ShellKind::Calculation))
        guardCommand(*job, {Status::Dropped});
      recordJob(chain);
    } else if (next && script.written(*next).take_front(200).contains("PIPESTATUS")) {
      continue;
    } else if (next && reader.testsLastStatus(*next) && canBeTested(chain)) {
      // The script sees the last stage's status, and no other's.
      bool isPipe = chain.size() == 1 && !onlyCommand(*chain[0]) && !chain[0]->negated;
      wrap(rangeOf(chain),
           isPipe ? " && " + pipeGuard(pipeMask(*chain[0], place.output)) : " && :", [] {});
    } else {
      guardChain(chain, {next ? Status::Dropped : place.status, place.output});
    }
  }
}

/// Whether `-e` can be ignored throughout the chain. A script that switches it knows what it
/// wants.
bool StatusGuards::canBeTested(const Chain &chain) const {
  return !switchesErrorExit && llvm::all_of(chain, [](const ShellNode *pipeline) {
    const ShellNode *command = pipeline->last;
    return command && (command->is(ShellKind::Subshell) || !command->firstChild(ShellKind::List));
  });
}

void StatusGuards::guardChain(const Chain &chain, Place place) {
  bool isForgiven = place.status != Status::Dropped && reader.isOptional(chain);
  wrap(rangeOf(chain), isForgiven ? R"(; __dial_pass "$?")" : "", [&] {
    SmallVector<bool, 4> tested = reader.findTested(chain);
    for (auto [pipeline, isTested] : llvm::zip(chain, tested)) {
      if (isTested || !pipeline->first)
        continue;
      bool isLast = pipeline == chain.back();
      guardPipeline(*pipeline, {isLast ? place.status : Status::Dropped, place.output});
      // `a; status && b` is `a && b`, but for `-e`. The last argument keeps `$_` as it is.
      if (!isLast)
        edits.insert(pipeline->range.end, R"(; __dial_status "$?" "$_" )");
    }
  });
}

/// The mask has a letter for each stage but the last; guards.sh explains them.
std::string StatusGuards::pipeMask(const ShellNode &pipeline, Output output) const {
  std::string mask;
  for (const ShellNode *stage = pipeline.first; stage->next; stage = stage->next) {
    if (ShellCalls(script, *stage->next).has(FormKind::Partial) || reader.isProbe(*stage) ||
        (output == Output::Inserted && reader.isQuery(*stage)) ||
        (output == Output::Tested && reader.discardsErrors(*stage)))
      mask += 'a';
    else
      mask += reader.isTest(*stage) && stage->is(ShellKind::Simple) ? 't' : 'n';
  }
  return mask;
}

std::string StatusGuards::pipeGuard(StringRef mask) {
  return R"(__dial_pipe "$?" )" + mask.str() + R"( "${PIPESTATUS[@]}")";
}

void StatusGuards::guardPipeline(const ShellNode &pipeline, Place place) {
  if (onlyCommand(pipeline)) {
    guardCommand(*pipeline.first, place);
    return;
  }
  wrap(pipeline.range, "; " + pipeGuard(pipeMask(pipeline, place.output)), [&] {
    for (const ShellNode &stage : pipeline.children())
      if (stage.next && stage.is(ShellKind::Simple))
        guardWords(stage);
      else
        guardCommand(stage, {Status::Passed,
                             stage.next ? std::max(place.output, Output::Used) : place.output});
  });
}

void StatusGuards::guardCommand(const ShellNode &command, Place place) {
  switch (command.kind) {
  case ShellKind::Simple:
    if (ShellCalls calls(script, command);
        calls.program() == "wait" && calls.arguments().empty() && !reader.hasKill())
      return wrap(command.range,
                  R"(; __dial_fail "$?" "$__dial_job_status" 'a background job failed')",
                  [&] { edits.insert(command.range.begin, "__dial_wait; "); });
    [[fallthrough]];
  case ShellKind::Calculation:
    wrap(command.range, excuseFor(command, place), [&] { guardWords(command); });
    break;
  case ShellKind::Subshell:
    guardList(*command.first, {Status::Passed, place.output});
    guardWords(command);
    break;
  case ShellKind::While:
  case ShellKind::For: {
    if (command.is(ShellKind::For) && place.status != Status::Dropped &&
        place.output == Output::Shown && isLoopOfTries(command))
      return guardTries(command);
    // Once after the loop costs less than once in each round.
    bool isForgiven = place.status != Status::Dropped && reader.endsOptionally(command);
    wrap(command.range, isForgiven ? R"(; __dial_pass "$?")" : "", [&] {
      guardBranches(command, {Status::Dropped, place.output});
      guardWords(command);
    });
    break;
  }
  case ShellKind::Group:
  case ShellKind::If:
  case ShellKind::Case:
    guardBranches(command, place);
    guardWords(command);
    break;
  default:
    break;
  }
}

/// The Lists that are no conditions.
void StatusGuards::guardBranches(const ShellNode &command, Place place) {
  bool hasConditions = command.is(ShellKind::If) || command.is(ShellKind::While);
  bool isCondition = false;
  for (const ShellNode &list : command.children()) {
    isCondition = hasConditions && !isCondition && list.next && list.next->is(ShellKind::List);
    if (list.is(ShellKind::List) && !isCondition)
      guardList(list, place);
  }
}

/// A trap that tidies up often finds nothing to do, and must run to its end, so it is plain bash.
void StatusGuards::relaxExitTrap(const ShellNode &command) {
  ShellCalls calls(script, command);
  Arguments words = calls.arguments();
  if (switchesErrorExit || calls.program() != "trap" || words.size() < 2 || words[0].text.empty() ||
      startsWith(words[0].text, "-"))
    return;
  auto names = [&](StringRef pattern) {
    return llvm::any_of(words.drop_front(), [&](const Argument &word) {
      return matchesPattern(pattern, word.text.upper());
    });
  };
  // After a trap for any of the others, the script goes on.
  if (names("EXIT|0") && !names("ERR|DEBUG|RETURN"))
    edits.insert(words[0].word->range.begin,
                 R"('__dial_last=$?; set +e; (exit $__dial_last) && :; ')");
}

/// What follows a command for which some status other than 0 is no failure.
std::string StatusGuards::excuseFor(const ShellNode &command, Place place) const {
  bool isUsed = place.output != Output::Shown;
  bool isInserted = place.output == Output::Inserted;
  if ((isUsed && reader.isProbe(command)) || (isInserted && reader.isQuery(command)) ||
      (place.output == Output::Tested && reader.discardsErrors(command)))
    return R"( || __dial_pass "$?")";
  if (reader.hasIdleStatus(command) || (isUsed && reader.isSearch(command)) ||
      (isInserted && reader.isTest(command)))
    return R"( || __dial_found "$?")";
  ShellCalls calls(script, command);
  if (calls.program() == "read")
    return R"( || __dial_read "$?" ")" + valuesRead(calls.arguments()) + '"';
  if (calls.program() == "wait" && reader.followsKill(command))
    return R"( || __dial_killed "$?")";
  return "";
}

} // namespace dialc
