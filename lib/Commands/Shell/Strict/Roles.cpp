#include "Commands/Shell/Strict/Roles.h"

#include "Commands/Shell/Lint/Destructive.h"
#include "Commands/Shell/Parse/Quoting.h"
#include "Commands/Shell/Strict/Chains.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace dialc {
namespace {

/// What the script does anywhere that bears on the roles everywhere.
struct ScriptFacts {
  bool setsErrexit = false;
  bool setsPipefail = false;
  bool kills = false;
  bool waitsForAll = false;
  bool waitsForOne = false;
  /// These go to another shell, which would not have the guards. An empty name stands for all.
  llvm::StringSet<> sentFunctions;

  void note(const ShellCalls &calls) {
    StringRef program = calls.program();
    auto has = [&](StringRef flags) { return matchesForm({.with = flags}, calls.arguments()); };
    setsErrexit = setsErrexit || (program == "set" && has("-e -o=errexit"));
    setsPipefail = setsPipefail || (program == "set" && has("-o=pipefail"));
    kills = kills || calls.has(FormKind::Kills);
    if (program == "wait")
      (calls.arguments().empty() ? waitsForAll : waitsForOne) = true;
    if (!declaresVariables(program) || !has("-f"))
      return;
    SmallVector<Argument, 4> names = operandsOf({}, calls.arguments());
    if (names.empty())
      sentFunctions.insert("");
    for (const Argument &name : names)
      sentFunctions.insert(name.text);
  }
};

struct Place {
  /// The status becomes that of the step, a function, a subshell, a stage or a substitution.
  bool isLast = true;
  /// The output goes to a substitution or a later stage.
  bool isCaptured = false;
  /// In a last loop, this is set in place of an Optional role, which costs a process each round.
  bool *loopIsOptional = nullptr;
};

bool isReadableSubstitution(const ShellNode &part) {
  return part.is(ShellKind::Substitution) && (part.text == "$(" || part.text == "`") &&
         !part.approximate && part.first->is(ShellKind::List) && part.first->first;
}

/// Adds the outermost substitutions below a word or a redirection.
void findSubstitutions(const ShellNode &node, SmallVectorImpl<const ShellNode *> &found) {
  if (isReadableSubstitution(node))
    found.push_back(&node);
  else if (node.is(ShellKind::Redirect))
    findSubstitutions(*node.last, found);
  else if (!node.is(ShellKind::List) && !node.is(ShellKind::Unparsed))
    for (const ShellNode &child : node.children())
      findSubstitutions(child, found);
}

/// The variable of a Parameter that is one word, with its subscript if that is safe to evaluate
/// again; or nothing. `"$@"` and `"${files[@]}"` may well be no words at all.
std::string requiredVariable(const ShellScript &script, const ShellNode &part) {
  if (!part.is(ShellKind::Parameter) || part.text.empty() || !isIdentifierByte(part.text.front()) ||
      (part.expansion != Expansion::Value && part.expansion != Expansion::Edit))
    return "";
  StringRef rest(part.text.end(), script.written(part).end() - part.text.end());
  if (!rest.consume_front("["))
    return part.text.str();
  StringRef index = rest.take_while([&](char c) { return isIdentifierByte(c) || c == '$'; });
  return rest.substr(index.size(), 1) == "]" ? (part.text + "[" + index + "]").str() : "";
}

/// `read -d '' text <<EOF` gives 1 because it meets the end of the text, as it is meant to.
bool readsWholeText(const ShellCalls &calls) {
  return calls.program() == "read" && matchesForm({.with = "-d"}, calls.arguments()) &&
         llvm::any_of(calls.command.children(), [](const ShellNode &child) {
           return child.is(ShellKind::Redirect) && startsWith(child.text, "<<");
         });
}

class RoleFinder {
public:
  explicit RoleFinder(const ShellScript &script) : script(script), probes(script) {
    forEachNode(script.root(), [&](const ShellNode &node) { facts.note({script, node}); });
  }

  std::vector<RoleUse> find() {
    std::vector<Chain> chains = chainsOf(script.root());
    if (endsWithDirectoryChange(script, chains))
      add(Role::FinalDirectoryChange, rangeOf(chains.back()));
    visitList(script.root(), {});
    // These two also apply within a test, where the walk above does not go.
    forEachNode(script.root(), [&](const ShellNode &node) {
      if (node.is(ShellKind::Function) && !node.enclosing(ShellKind::Substitution) &&
          !facts.sentFunctions.contains(node.text) && !facts.sentFunctions.contains(""))
        visitCommand(*node.last, {});
      else if (node.is(ShellKind::Simple))
        requireVariables({script, node});
    });
    return std::move(roles);
  }

private:
  void add(Role role, Range range, std::string detail = {}) {
    roles.push_back({role, range, std::move(detail)});
  }

  void addOptional(Range range, Place place) {
    if (place.loopIsOptional)
      *place.loopIsOptional = true;
    else
      add(Role::Optional, range);
  }

  void visitList(const ShellNode &list, Place place) {
    for (const Chain &chain : chainsOf(list)) {
      const ShellNode *next = chain.back()->next;
      bool isPipe = chain.back()->first != chain.back()->last;
      if (chain.back()->joint == Joint::Background)
        visitJob(chain);
      // A guard would overwrite the statuses that the next command is to read.
      else if (next && isPipe && next->first && readsVariable(*next->first, "PIPESTATUS"))
        continue;
      else if (next && !facts.setsErrexit && testsLastStatus(script, *next) && !isBlock(chain))
        visitStatusRead(chain);
      else
        visitChain(chain, next ? Place{false, place.isCaptured} : place);
    }
  }

  void visitStatusRead(const Chain &chain) {
    // Within a test nothing is excused, so only a pipe that needs no excuse can be judged.
    size_t before = roles.size();
    bool isPipe = chain.size() == 1 && !onlyCommand(*chain[0]) && !chain[0]->negated;
    if (isPipe)
      visitWriters(*chain[0]);
    isPipe = isPipe && roles.size() == before;
    roles.resize(before);
    add(isPipe ? Role::StatusReadPipe : Role::StatusRead, rangeOf(chain));
  }

  /// `$?` after a loop or an `if` says too little about the commands in it to be their test.
  static bool isBlock(const Chain &chain) {
    const ShellNode *command = chain.back()->last;
    return !command || (!command->is(ShellKind::Subshell) && command->firstChild(ShellKind::List));
  }

  void visitJob(const Chain &chain) {
    // Braces around a job would change what `$!` names, so only what is within one has roles.
    const ShellNode *job = chain.size() == 1 ? onlyCommand(*chain[0]) : nullptr;
    if (job && (job->is(ShellKind::Group) || job->is(ShellKind::Subshell)))
      visitList(*job->first, {});
    auto isProbe = [&](const ShellNode *pipeline) { return probes.of(*pipeline) != Probe::None; };
    size_t at = script.text.find('&', chain.back()->range.end);
    // A script that waits for one job tests the statuses itself.
    if (facts.waitsForAll && !facts.waitsForOne && llvm::none_of(chain, isProbe))
      add(Role::Job, {at, at + 1});
  }

  void visitChain(const Chain &chain, Place place) {
    size_t afterOr = chain.size() - 1;
    while (afterOr > 0 && chain[afterOr - 1]->joint != Joint::Or)
      --afterOr;
    ArrayRef<const ShellNode *> before =
        ArrayRef<const ShellNode *>(chain).drop_front(afterOr).drop_back();
    auto isProbe = [&](const ShellNode *pipeline) { return probes.of(*pipeline) != Probe::None; };
    // A chain that ends with a probe is one question, and its answer stands.
    if (place.isLast && llvm::any_of(before, isProbe) &&
        (place.isCaptured || !isProbe(chain.back())))
      addOptional(rangeOf(chain), place);
    bool jumps = jumpOf(script, *chain.back()) != Jump::None;
    for (const ShellNode *pipeline : before)
      if (!jumps && !isProbe(pipeline)) {
        add(Role::Required, pipeline->range);
        visitPipeline(*pipeline, {true, place.isCaptured});
      }
    visitPipeline(*chain.back(), place);
  }

  void visitPipeline(const ShellNode &pipeline, Place place) {
    if (pipeline.negated || !pipeline.first)
      return;
    if (!onlyCommand(pipeline)) {
      add(Role::Pipe, pipeline.range);
      visitWriters(pipeline);
      place = {true, place.isCaptured};
    }
    visitCommand(*pipeline.last, place);
  }

  /// Visits all stages but the last.
  void visitWriters(const ShellNode &pipeline) {
    const ShellNode *lastPartial = pipeline.first;
    for (const ShellNode &stage : pipeline.children())
      if (stage.is(ShellKind::While) || ShellCalls(script, stage).has(FormKind::Partial))
        lastPartial = &stage;
    for (const ShellNode *stage = pipeline.first; stage->next; stage = stage->next) {
      // SIGPIPE ends a builtin, and bash would print an error if it had a trap to run then.
      if (stage->range.begin < lastPartial->range.begin &&
          !matchesPattern("echo|printf", ShellCalls(script, *stage).program()))
        add(Role::MayBeCutOff, stage->range);
      visitCommand(*stage, {true, !facts.setsPipefail});
    }
  }

  void visitCommand(const ShellNode &command, Place place) {
    if (command.is(ShellKind::Function) || command.is(ShellKind::Coprocess))
      return;
    if (command.is(ShellKind::For) || command.is(ShellKind::While))
      return visitLoop(command, place);
    if (std::optional<Role> role = roleOf(command, place))
      add(*role, command.range, facts.kills ? "1" : "0");
    visitWords(command);
    visitBranches(command, command.is(ShellKind::Subshell) ? Place{true, place.isCaptured} : place);
  }

  std::optional<Role> roleOf(const ShellNode &command, Place place) const {
    if (command.firstChild(ShellKind::List))
      return std::nullopt;
    ShellCalls calls(script, command);
    if (calls.program() == "wait" && calls.arguments().empty())
      return Role::WaitForAll;
    if (calls.program() == "wait" && facts.kills)
      return Role::WaitForKilled;
    // An assignment is left to the roles within its substitution.
    Probe probe = place.isCaptured && !(command.is(ShellKind::Simple) && calls.empty())
                      ? probes.of(command)
                      : Probe::None;
    if (probe == Probe::Search || isCalculation(script, command) || readsWholeText(calls))
      return Role::MayFindNothing;
    // A test that more commands follow is an assertion.
    if (probe == Probe::SilentSearch || (probe == Probe::Test && place.isLast))
      return Role::Answer;
    return std::nullopt;
  }

  void visitLoop(const ShellNode &loop, Place place) {
    const ShellNode *exit =
        place.isLast && !place.isCaptured ? findRetryExit(script, probes, loop) : nullptr;
    if (exit) {
      add(Role::RetryLoop, loop.range, llvm::utostr(loop.range.begin));
      add(Role::RetryExit, exit->range, llvm::utostr(loop.range.begin));
    }
    size_t ownRoles = roles.size();
    bool isOptional = false;
    visitWords(loop);
    visitBranches(loop, {place.isLast, place.isCaptured,
                         place.loopIsOptional ? place.loopIsOptional : &isOptional});
    if (isOptional && !exit)
      roles.insert(roles.begin() + static_cast<ptrdiff_t>(ownRoles), {Role::Optional, loop.range});
  }

  /// Visits the lists that are no conditions.
  void visitBranches(const ShellNode &command, Place place) {
    bool hasConditions = command.is(ShellKind::If) || command.is(ShellKind::While);
    bool isCondition = false;
    for (const ShellNode &list : command.children()) {
      isCondition = hasConditions && !isCondition && list.next && list.next->is(ShellKind::List);
      if (list.is(ShellKind::List) && !isCondition)
        visitList(list, place);
    }
  }

  void visitWords(const ShellNode &command) {
    ShellCalls calls(script, command);
    if (Arguments words = calls.arguments();
        calls.program() == "trap" && !facts.setsErrexit && words.size() > 1 &&
        !words[0].text.empty() && words[0].text[0] != '-' &&
        matchesForm({.with = "EXIT exit 0", .unless = "ERR DEBUG RETURN"}, words.drop_front()))
      add(Role::ExitTrap, words[0].word->range);

    SmallVector<const ShellNode *, 2> substitutions;
    for (const ShellNode &child : command.children())
      findSubstitutions(child, substitutions);
    if (substitutions.empty())
      return;
    bool hides = command.enclosing(ShellKind::Function) &&
                 (command.is(ShellKind::For) || command.is(ShellKind::Case) ||
                  llvm::any_of(substitutions, [&](const ShellNode *substitution) {
                    const ShellNode *redirect = substitution->enclosing(ShellKind::Redirect);
                    return redirect && redirect->parent == &command;
                  }));
    if (hides)
      add(Role::HidesSubstitution, command.range);
    bool onlyAssigns = command.is(ShellKind::Simple) && calls.empty();
    for (const ShellNode *substitution : substitutions)
      visitSubstitution(*substitution, onlyAssigns && substitution == substitutions.back(), hides);
  }

  /// `keepsStatus` says that bash gives its status to the command.
  void visitSubstitution(const ShellNode &substitution, bool keepsStatus, bool isHidden) {
    const ShellNode &list = *substitution.first;
    if (probes.isSilenced(substitution)) {
      if (keepsStatus)
        add(Role::SilencedSubstitution, substitution.range);
      return add(Role::SilencedList, list.first->range);
    }
    const ShellNode *first = list.first->first;
    StringRef program = first ? ShellCalls(script, *first).program() : "";
    // The guard of a value stops its command itself.
    if (!keepsStatus && !startsWith(program, "__dial_")) {
      bool canBeNamed =
          !program.empty() && shellQuote(program) == program && !program.contains(',');
      add(isHidden ? Role::HiddenSubstitution : Role::Substitution, substitution.range,
          canBeNamed ? "the substitution that starts with " + program.str() : "a substitution");
    }
    // `$(<file)` means the file's text only with nothing before it.
    if (isHidden && script.text[list.first->range.begin] != '<')
      add(Role::HiddenList, {list.first->range.begin, list.range.end});
    if (!anyNode(list, [](const ShellNode &node) { return node.is(ShellKind::Heredoc); }))
      visitList(list, {true, true});
    else if (first && (list.first != list.last || first != list.first->last))
      add(Role::HeredocList, list.first->range);
  }

  void requireVariables(const ShellCalls &calls) {
    std::string checks;
    for (const ShellNode &word : calls.command.children())
      for (const ShellNode &part : word.children())
        if (std::string name = requiredVariable(script, part);
            word.is(ShellKind::Word) && !name.empty())
          checks += "${" + name + ":?is unset or empty, in a destructive command}";
    if (!checks.empty() && !isInApproximate(calls.command) && isDestructive(calls))
      add(Role::Destructive, calls.command.range, checks);
  }

  const ShellScript &script;
  Probes probes;
  ScriptFacts facts;
  std::vector<RoleUse> roles;
};

} // namespace

std::vector<RoleUse> assignRoles(const ShellScript &script) { return RoleFinder(script).find(); }

} // namespace dialc
