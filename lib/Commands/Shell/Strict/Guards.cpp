// Writes the guard of each role. schema/guards.sh has the functions that they call.
#include "Commands/Shell/Strict/Guards.h"

#include "Basic/Text.h"
#include "Commands/Forms.h"
#include "Commands/Shell/Strict/Roles.h"
#include "Commands/TextEdits.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr StringRef guardFunctions =
#include "schema/guards.sh.inc"
    ;

/// The text around a role's range. DETAIL stands for its detail.
struct Guard {
  StringRef before, after;
};

Guard guardOf(Role role) {
  switch (role) {
  case Role::StatusRead:
    return {" { ", " && :; }"};
  case Role::StatusReadPipe:
    return {" { ", R"( && __dial_pipe "$?" "${PIPESTATUS[@]}"; })"};
  case Role::ExitTrap:
    return {"'__dial_last=$?; set +e; (exit $__dial_last) && :; '", ""};
  case Role::Pipe:
    return {" { ", R"(; __dial_pipe "$?" "${PIPESTATUS[@]}"; })"};
  case Role::MayBeCutOff:
    return {" { trap __dial_cut_off EXIT; ", "; }"};
  case Role::Required:
    // `a; status && b` is `a && b`, but for `-e`. The last argument keeps `$_` as it is.
    return {"", R"(; __dial_status "$?" "$_" )"};
  case Role::Substitution:
    return {"", "${__dial_ok[$?]-${__dial_ok[1$(__dial_survive $?)]-${dialc?DETAIL failed}}}"};
  case Role::HiddenSubstitution:
    return {"", "${__dial_ok[$?*__dial_strict]-${dialc?DETAIL failed}}"};
  case Role::HiddenList:
    return {"((__dial_strict)) || set +e; ", ""};
  case Role::HidesSubstitution:
    return {R"( { __dial_detect "$?"; __dial_status "$__dial_last" && :; )", "; }"};
  case Role::HeredocList:
    return {"set -o pipefail; ", ""};
  case Role::Job:
    return {"", R"( __dial_jobs[BASHPID]+=" $!"; )"};
  case Role::WaitForAll:
    return {" { __dial_wait DETAIL; ", "; }"};
  case Role::WaitForKilled:
    return {" { ", R"( || __dial_excuse "$?" 'status > 128'; })"};
  case Role::Answer:
    return {" { ", R"( || __dial_excuse "$?" 'status != 126 && status != 127'; })"};
  case Role::MayFindNothing:
    // xargs makes 123 of its command's 1.
    return {" { ", R"( || __dial_excuse "$?" 'status == 1 || status == 123'; })"};
  case Role::Optional:
    return {" { ", R"(; __dial_excuse "$?" 1; })"};
  case Role::SilencedList:
    return {"set +e; ", ""};
  case Role::SilencedSubstitution:
    return {"", "$(__dial_excuse $? 1)"};
  case Role::RetryLoop:
    return {" { __dial_left[DETAIL]=0; ", R"(; __dial_ran_out "$?" DETAIL; })"};
  case Role::RetryExit:
    return {" { __dial_left[DETAIL]=1; ", "; }"};
  case Role::Destructive:
    return {"__dial_checked=DETAIL ", ""};
  case Role::FinalDirectoryChange:
    return {" { ", R"(; __dial_directory "$?"; })"};
  }
  llvm_unreachable("each role has a guard");
}

} // namespace

std::string onOneLine(StringRef code) {
  std::string line;
  for (StringRef each : llvm::split(code, '\n'))
    if (each = each.trim(); !each.empty() && !startsWith(each, "#"))
      line += (each + (matchesPattern("*{|* do|* then|else|* in|*;;", each) ? " " : "; ")).str();
  return line;
}

GuardedScript addGuards(const ShellScript &script) {
  assert(!script.fault && script.slots.empty() && "only a bound script that parses is guarded");
  TextEdits edits;
  GuardedScript guarded{};
  bool needsFunctions = false;
  for (const RoleUse &use : assignRoles(script)) {
    Guard guard = guardOf(use.role);
    edits.wrap(use.range, replaceAll(guard.before, "DETAIL", use.detail),
               replaceAll(guard.after, "DETAIL", use.detail));
    needsFunctions = true;
    guarded.handsOnDirectory = guarded.handsOnDirectory || use.role == Role::FinalDirectoryChange;
  }
  bool readsOwnPath = false;
  forEachNode(script.root(), [&](const ShellNode &node) {
    needsFunctions = needsFunctions || node.is(ShellKind::Substitution);
    // With extglob, `!(…)` would be a pattern.
    if (node.negated && node.first && script.text[node.first->range.begin - 1] == '!')
      edits.insert(node.first->range.begin, " ");
    if (!node.is(ShellKind::Parameter) || (node.text != "0" && node.text != "BASH_SOURCE"))
      return;
    readsOwnPath = true;
    if (node.text != "0" && !isInApproximate(node))
      edits.replace(rangeIn(script.text, node.text), "__dial_source");
  });
  // A script looks for its files beside itself, as in `cd "$(dirname "$0")"`, but its own file is
  // in a temporary folder.
  guarded.text = readsOwnPath ? "BASH_ARGV0=$PWD/step; __dial_source=$0; " : "";
  static const std::string functions = onOneLine(guardFunctions);
  guarded.text += (needsFunctions ? functions : "") + edits.applyTo(script.text);
  return guarded;
}

} // namespace dialc
