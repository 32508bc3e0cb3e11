#include "Commands/ShellGuards.h"

#include "Basic/Text.h"
#include "Commands/Destructive.h"
#include "Commands/ShellStatus.h"
#include "Commands/TextEdits.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr StringRef guardFunctions =
#include "schema/guards.sh.inc"
    ;

/// What becomes of the status of a list or command.
enum class Status : uint8_t {
  /// Another command follows.
  Dropped,
  /// It is that of a function, a subshell or a stage, on which `-e` acts.
  Passed,
  /// It is the step's.
  Final,
};

struct Place {
  Status status;
  /// The output is what counts, so a search that finds nothing has not failed.
  bool wantsOutput = false;
};

/// The definitions, on one line and with no comments.
std::string prologue() {
  std::string line;
  for (StringRef each : llvm::split(guardFunctions, '\n'))
    if (each = each.trim(); !each.empty() && !each.startswith("#"))
      line += (each + (matchesPattern("*{|* do|* then|* in|*;;", each) ? " " : "; ")).str();
  return line;
}

bool isParsedSubstitution(const ShellNode &part) {
  return part.is(ShellKind::Substitution) && (part.text == "$(" || part.text == "`") &&
         !part.approximate && part.first->is(ShellKind::List) && part.first->first;
}

/// Within `$(…)`, bash 5.2 loses the first `;` after a heredoc, so no guard there may add one.
bool holdsHeredoc(const ShellNode &root) {
  bool found = false;
  forEachNode(root, [&](const ShellNode &node) { found = found || node.is(ShellKind::Heredoc); });
  return found;
}

bool assignsSubstitution(const ShellNode &node) {
  return node.is(ShellKind::Assignment) && llvm::any_of(node.children(), isParsedSubstitution);
}

class Guards {
public:
  explicit Guards(const ShellScript &script) : script(script), reader(script) {}

  GuardedScript add() {
    const ShellNode &root = script.root();
    Range directoryChange = findFinalDirectoryChange();
    bool handsOn = directoryChange.size() > 0;
    if (handsOn)
      edits.insert(directoryChange.begin, " { ");
    guardList(root, {Status::Final});
    if (handsOn)
      finish(directoryChange, R"(; __dial_directory "$?")");
    // A function that is sent to another shell would not find the guards there.
    bool sendsFunctions =
        llvm::any_of(ArrayRef<StringRef>{"export -f", "declare -f", "typeset -f"},
                     [&](StringRef words) { return script.text.contains(words); });
    forEachNode(root, [&](const ShellNode &node) {
      if (node.is(ShellKind::Function) && !sendsFunctions &&
          !node.enclosing(ShellKind::Substitution))
        guardCommand(*node.last, {Status::Passed});
    });
    // These edits come last, so that they stand inside any braces.
    forEachNode(root, [&](const ShellNode &node) {
      if (node.is(ShellKind::Simple) && !isInApproximate(node))
        requireVariables(node);
      else if (node.negated && node.first && script.text[node.first->range.begin - 1] == '!')
        edits.insert(node.first->range.begin, " ");
    });
    std::string text = edits.applyTo(script.text);
    return {StringRef(text).contains("__dial_") ? prologue() + text : text, handsOn};
  }

private:
  static bool isInApproximate(const ShellNode &node) {
    for (const ShellNode *outer = node.parent; outer; outer = outer->parent)
      if (outer->approximate)
        return true;
    return false;
  }

  void finish(Range range, const Twine &suffix) { edits.insert(range.end, suffix + "; }"); }

  /// Puts braces around the range and the suffix, unless that is empty. `inner` edits within it.
  void wrap(Range range, StringRef suffix, function_ref<void()> inner) {
    if (!suffix.empty())
      edits.insert(range.begin, " { ");
    inner();
    if (!suffix.empty())
      finish(range, suffix);
  }

  static Range rangeOf(const Chain &chain) {
    return {chain.front()->range.begin, chain.back()->range.end};
  }

  StringRef programOf(const ShellNode &pipeline) const {
    return onlyCommand(pipeline) ? ShellCalls(script, *pipeline.first).program() : "";
  }

  /// The last chain, if it ends with `cd`; `pwd`, and a handler after `||`, may follow that.
  Range findFinalDirectoryChange() const {
    bool changed = false;
    Chain chain;
    for (const ShellNode *next = script.root().first; next; next = chain.back()->next) {
      chain = chainFrom(*next);
      Joint before = Joint::Sequence;
      for (const ShellNode *pipeline : chain) {
        StringRef program = programOf(*pipeline);
        changed = program == "cd" || (changed && (program == "pwd" || before == Joint::Or));
        before = pipeline->joint;
      }
      changed = changed && before != Joint::Background;
    }
    return changed ? rangeOf(chain) : Range();
  }

  void guardList(const ShellNode &list, Place place) {
    for (const ShellNode *next = list.first; next;) {
      Chain chain = chainFrom(*next);
      next = chain.back()->next;
      if (chain.back()->joint == Joint::Background) {
        // Braces around a job would change what `$!` names.
        const ShellNode *job = chain.size() == 1 ? onlyCommand(*chain[0]) : nullptr;
        if (job && !job->is(ShellKind::Simple) && !job->is(ShellKind::Calculation))
          guardCommand(*job, {Status::Dropped});
      } else if (next && script.written(*next).take_front(200).contains("PIPESTATUS")) {
        continue;
      } else if (next && reader.testsLastStatus(*next) && canBeTested(chain)) {
        // The script sees the last stage's status, and no other's.
        bool isPipe = chain.size() == 1 && !onlyCommand(*chain[0]) && !chain[0]->negated;
        wrap(rangeOf(chain), isPipe ? " && " + pipeGuard(*chain[0]) : " && :", [] {});
      } else {
        guardChain(chain, {next ? Status::Dropped : place.status, place.wantsOutput});
      }
    }
  }

  /// Whether `-e` can be ignored throughout the chain. A script that switches it knows what it
  /// wants.
  bool canBeTested(const Chain &chain) const {
    return !switchesErrorExit && llvm::all_of(chain, [](const ShellNode *pipeline) {
      const ShellNode *command = pipeline->last;
      return command && (command->is(ShellKind::Subshell) || !command->firstChild(ShellKind::List));
    });
  }

  void guardChain(const Chain &chain, Place place) {
    // A last line such as `test -f out && echo ok` is the step's verdict.
    bool isForgiven = place.status != Status::Dropped && reader.isOptional(chain) &&
                      !(place.status == Status::Final && reader.onlyReports(chain));
    wrap(rangeOf(chain), isForgiven ? R"(; __dial_pass "$?")" : "", [&] {
      SmallVector<bool, 4> tested = reader.findTested(chain);
      for (auto [pipeline, isTested] : llvm::zip(chain, tested)) {
        if (isTested || !pipeline->first)
          continue;
        bool isLast = pipeline == chain.back();
        guardPipeline(*pipeline,
                      {isLast && place.status != Status::Dropped ? Status::Passed : Status::Dropped,
                       place.wantsOutput});
        // `a; status && b` is `a && b`, but for `-e`. The last argument keeps `$_` as it is.
        if (!isLast)
          edits.insert(pipeline->range.end, R"(; __dial_status "$?" "$_" )");
      }
    });
  }

  /// The mask has a letter for each stage but the last; guards.sh explains them.
  std::string pipeGuard(const ShellNode &pipeline) const {
    std::string mask;
    for (const ShellNode *stage = pipeline.first; stage->next; stage = stage->next) {
      if (ShellCalls(script, *stage->next).has(FormKind::Partial) || reader.isProbe(*stage))
        mask += 'a';
      else
        mask += reader.isTest(*stage) && stage->is(ShellKind::Simple) ? 't' : 'n';
    }
    return R"(__dial_pipe "$?" )" + mask + R"( "${PIPESTATUS[@]}")";
  }

  void guardPipeline(const ShellNode &pipeline, Place place) {
    if (onlyCommand(pipeline)) {
      guardCommand(*pipeline.first, place);
      return;
    }
    wrap(pipeline.range, "; " + pipeGuard(pipeline), [&] {
      for (const ShellNode &stage : pipeline.children())
        if (!stage.next || !stage.is(ShellKind::Simple))
          guardCommand(stage, {Status::Passed, place.wantsOutput || stage.next});
    });
  }

  void guardCommand(const ShellNode &command, Place place) {
    switch (command.kind) {
    case ShellKind::Simple:
    case ShellKind::Calculation:
      guardSimple(command, place);
      break;
    case ShellKind::Subshell:
      guardList(*command.first, {Status::Passed, place.wantsOutput});
      break;
    case ShellKind::While:
    case ShellKind::For: {
      // Once after the loop costs less than once in each round.
      bool isForgiven = place.status != Status::Dropped && reader.endsOptionally(command);
      wrap(command.range, isForgiven ? R"(; __dial_pass "$?")" : "", [&] {
        guardBranches(command, {Status::Dropped, place.wantsOutput});
      });
      break;
    }
    case ShellKind::Group:
    case ShellKind::If:
    case ShellKind::Case:
      guardBranches(command, place);
      break;
    default:
      break;
    }
  }

  /// The Lists that are no conditions.
  void guardBranches(const ShellNode &command, Place place) {
    bool hasConditions = command.is(ShellKind::If) || command.is(ShellKind::While);
    bool isCondition = false;
    for (const ShellNode &list : command.children()) {
      isCondition = hasConditions && !isCondition && list.next && list.next->is(ShellKind::List);
      if (list.is(ShellKind::List) && !isCondition)
        guardList(list, place);
    }
  }

  StringRef excuseFor(const ShellNode &command, Place place) const {
    if (place.wantsOutput && reader.isProbe(command))
      return R"( || __dial_pass "$?")";
    if (reader.hasIdleStatus(command) || (place.wantsOutput && reader.isSearch(command)))
      return R"( || __dial_found "$?")";
    return "";
  }

  void guardSimple(const ShellNode &command, Place place) {
    wrap(command.range, excuseFor(command, place), [] {});
    if (llvm::none_of(command.children(), assignsSubstitution))
      return;
    ShellCalls calls(script, command);
    if (calls.empty())
      guardAssignments(command);
    else if (declaresVariables(calls.program()))
      guardDeclaration(calls);
  }

  void guardAssignments(const ShellNode &command) {
    bool handsOnFlags = false;
    for (const ShellNode &child : command.children())
      if (child.is(ShellKind::Assignment) && guardSubstitutions(child, reader.isTested(child.text)))
        handsOnFlags = true;
    if (handsOnFlags)
      edits.insert(command.range.begin, "__dial_flags=$- ");
  }

  /// bash turns `-e` off in a substitution. Gives whether one of them turns it on again, for which
  /// it needs `__dial_flags`.
  bool guardSubstitutions(const ShellNode &assignment, bool wantsOutput) {
    bool needsFlags = false;
    Place place{Status::Passed, wantsOutput};
    for (const ShellNode &part : assignment.children()) {
      if (!isParsedSubstitution(part))
        continue;
      const ShellNode &list = *part.first;
      const ShellNode *only = list.first == list.last ? onlyCommand(*list.first) : nullptr;
      if (only && only->is(ShellKind::Simple) && !reader.callsFunction(*only) &&
          excuseFor(*only, place).empty())
        continue;
      needsFlags = true;
      edits.insert(list.first->range.begin, R"(__dial_inherit "$?" && :; )");
      if (!holdsHeredoc(list))
        guardList(list, place);
      else if (const ShellNode &last = *list.last;
               last.first != last.last && !last.negated && last.joint == Joint::Sequence)
        edits.insert(last.range.end, " && " + pipeGuard(last));
    }
    return needsFlags;
  }

  /// `export x=$(…)` has the status of `export`, so it becomes `tmp=$(…); export x="$tmp"`.
  void guardDeclaration(const ShellCalls &calls) {
    const ShellNode &command = calls.command;
    auto isMovable = [&](const ShellNode &child) {
      if (child.is(ShellKind::Word))
        return isLiteral(child) && !child.text.contains('\n');
      return child.is(ShellKind::Assignment) && !child.firstChild(ShellKind::Array) &&
             script.written(child).substr(child.text.size(), 1) == "=";
    };
    if (!command.first->is(ShellKind::Word) || !llvm::all_of(command.children(), isMovable) ||
        script.written(command).contains("$?") || matchesForm({.with = "-a -A"}, calls.arguments()))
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
      declaration += " " + child.text.str() + "=\"$" + temporary + "\"";
      edits.replace({child.range.begin, child.range.begin + child.text.size()}, temporary);
      guardSubstitutions(child, true);
      edits.insert(child.range.end, ";");
    }
    finish(command.range, declaration);
  }

  /// Stops the script before a destructive command whose argument has an unset or empty variable.
  void requireVariables(const ShellNode &command) {
    ShellCalls calls(script, command);
    std::string checks;
    for (const ShellNode &word : command.children())
      for (const ShellNode &part : word.children())
        if (word.is(ShellKind::Word) && mustHaveValue(part))
          checks +=
              "${" + nameWithSubscript(part) + ":?is unset or empty, in a destructive command}";
    if (!checks.empty() && isDestructive(calls))
      edits.insert(command.range.begin, "__dial_checked=" + checks + " ");
  }

  bool mustHaveValue(const ShellNode &part) const {
    if (!part.is(ShellKind::Parameter) ||
        (part.expansion != Expansion::Value && part.expansion != Expansion::Edit))
      return false;
    // `"$@"` and `"${files[@]}"` may well be no words at all.
    return !part.text.empty() && (llvm::isAlnum(part.text.front()) || part.text.front() == '_') &&
           !nameWithSubscript(part).empty();
  }

  /// Empty if the subscript is a whole array's, or could do something when it is evaluated again.
  std::string nameWithSubscript(const ShellNode &parameter) const {
    StringRef rest(parameter.text.end(), script.written(parameter).end() - parameter.text.end());
    if (!rest.consume_front("["))
      return parameter.text.str();
    StringRef index =
        rest.take_while([](char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; });
    return rest.substr(index.size(), 1) == "]" ? (parameter.text + "[" + index + "]").str() : "";
  }

  const ShellScript &script;
  StatusReader reader;
  bool switchesErrorExit = script.text.contains("set +e") || script.text.contains("set -e");
  TextEdits edits;
};

} // namespace

GuardedScript addGuards(const ShellScript &script) {
  assert(!script.fault && script.slots.empty() && "only a bound script that parses is guarded");
  return Guards(script).add();
}

} // namespace dialc
