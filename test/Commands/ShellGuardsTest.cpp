// What fails a shell step, as real bash runs it.
#include "Basic/Text.h"
#include "Support/Bash.h"

#include <gtest/gtest.h>

namespace dialc {
namespace {

BashResult run(const Bash &bash, const Twine &script) {
  Expected<BoundCommand> bound = bindCommand(Env::Shell, script.str(), {}, {});
  return bound ? bash.run(*bound) : BashResult{0, llvm::toString(bound.takeError())};
}

/// Each must stop a script, on an early line, on the last, and in a function.
void expectFailures(std::initializer_list<StringRef> lines) {
  Bash bash;
  for (StringRef line : lines)
    for (const std::string &script :
         {line.str(), line.str() + "\necho after", "f() {\n" + line.str() + "\necho after; }; f"}) {
      BashResult result = run(bash, script);
      EXPECT_NE(result.status, 0) << script;
      EXPECT_EQ(result.output, "") << script;
    }
}

using Cases = std::initializer_list<std::pair<StringRef, StringRef>>;

/// Each script must succeed with this output, also in a function.
void expectSuccesses(Cases cases) {
  Bash bash;
  for (auto [line, output] : cases)
    for (const std::string &script : {line.str(), "outer() {\n" + line.str() + "\n}; outer"}) {
      BashResult result = run(bash, script);
      EXPECT_EQ(result.status, 0) << script << "\n" << result.errors;
      EXPECT_EQ(result.output, output) << script;
    }
}

TEST(ShellGuards, WaitFailsIfAJobDid) {
  expectFailures({"false & true & wait", "(exit 3) & sleep 0.2; true; wait",
                  "for n in 0 1 0; do (exit $n) & done; wait", "no-such-program &\nwait",
                  "cat missing - <<E >f &\ntext\nE\nwait", "(IFS=,; true & false & wait)"});
  expectSuccesses({{"echo a & wait; true & p=$!; wait; [ $p = $! ]", "a\n"},
                   {"false & wait $! || echo a; wait", "a\n"},
                   {"false & (wait; echo a)", "a\n"},
                   {"grep -q a /dev/null & wait; echo a", "a\n"},
                   {"sleep 9 & kill $!; wait; echo a", "a\n"},
                   {"set +e; false & wait; echo $?", "0\n"},
                   {"case a in a) true &;; esac; { true & }; wait; echo a", "a\n"}});
}

TEST(ShellGuards, ALastLoopOfTriesFailsIfItRunsOut) {
  Bash bash;
  for (StringRef body :
       {"TRY && break; sleep 0", "TRY && break || sleep 0", "if TRY; then break; else sleep 0; fi",
        "sleep 0\nif TRY; then echo up; exit 0; fi\n# again",
        "n=$(echo 1); TRY && { echo up; break; }; echo again; [ $i = 3 ] || sleep 0"}) {
    auto statusWith = [&](StringRef attempt, StringRef before = "", StringRef after = "") {
      return run(bash, before + "for i in 1 2 3; do " + replaceAll(body, "TRY", attempt) +
                           "\ndone" + after)
          .status;
    };
    EXPECT_EQ(statusWith("false"), 1) << body.str();
    EXPECT_EQ(statusWith("command -v no-such"), 1) << body.str();
    EXPECT_EQ(statusWith("sh -c \"exit $((3 - i))\""), 0) << body.str();
    EXPECT_EQ(statusWith("false", "", "; echo the script goes on"), 0) << body.str();
    EXPECT_EQ(statusWith("false", "set +e; "), 0) << body.str();
  }
  expectSuccesses({{"for i in 1 2; do true || break; sleep 0; done", ""},
                   {"for i in 1 2; do if ! true; then break; fi; sleep 0; done", ""},
                   {"for i in 1 2; do [ -e stop ] && break; touch $i; sleep 0; done", ""},
                   {"for i in 1 2; do if [ -f crash ]; then break; fi; sleep 0; done", ""},
                   {"for i in 1 2; do echo a | grep -q ERROR && break; sleep 0; done", ""},
                   {"for i in; do false && break; sleep 0; done", ""}});
}

TEST(ShellGuards, AnyStageOfAPipeFails) {
  expectFailures({"false | cat", "true | false | cat", "(exit 3) |& tee log",
                  "no-such-program | head", "grep a missing | cat", "ls missing | cat",
                  "true && false | cat", "time false | cat", "cat <<E | (exit 2) | cat\na\nE",
                  "for i in 1; do false; done | cat", "if true; then false | cat; fi",
                  "(false | cat; echo on)", "case a in a) false | cat; esac",
                  "false | while read -r l; do :; done", "false || false | cat",
                  "false | cat; [ $? = 0 ]", "for i in 1; do false; true; done; [ $? = 0 ]",
                  "set +e; set -e; false | cat", "c=false; $c | cat"});
  EXPECT_EQ(run(Bash(), "(exit 7) | cat").status, 7);
}

TEST(ShellGuards, AStageThatEndsAsMeantDoesNotFail) {
  expectSuccesses({{"yes | head -1", "y\n"},
                   {"(echo a; exit 120) | head -1", "a\n"},
                   {"(trap '' PIPE; yes) | cat | head -1", "y\n"},
                   {"yes | sed 1q", "y\n"},
                   {"yes | grep -q y", ""},
                   {"echo a | grep b | wc -l", "0\n"},
                   {"echo a >f; echo f | xargs grep b | wc -l", "0\n"},
                   {"diff <(echo a) <(echo b) | wc -l", "4\n"},
                   {"ls missing 2>/dev/null | wc -l; find missing 2>/dev/null | wc -l", "0\n0\n"},
                   {"du missing 2>/dev/null | wc -l", "0\n"},
                   {"echo a >f; for w in b a; do grep $w f; done | cat", "a\n"},
                   {"false | cat; echo ${PIPESTATUS[0]}", "1\n"}});
}

TEST(ShellGuards, ACommandBeforeAndFails) {
  expectFailures({"false && echo on", "cd missing && echo on", "true && false && echo on",
                  "[ a ] && false && echo on", "false || false && echo on",
                  "false | cat && echo on", "{ false; true; } && echo on",
                  "work() { false; true; }; work && echo on", "x=$(false) && echo on",
                  "for i in 1; do false && echo on; done", "[ a ] && false"});
}

TEST(ShellGuards, ATestBeforeAndDoesNotFail) {
  expectSuccesses(
      {{"[ -f a ] && touch b; [[ a == b ]] && touch b; ((0)) && touch b", ""},
       {"grep -q a /dev/null && touch b; command -v no-such && touch b; ls", ""},
       {"echo a | grep -q b && touch b; ! true && touch b; ls a &>/dev/null && touch b", ""},
       {"on=false; $on && touch b; p=$(command -v no-such) && touch b", ""},
       {"have() { type \"$1\" &>/dev/null; }; have no-such && touch b", ""},
       {"for i in 1 2; do false && break; false && continue; echo $i; done", "1\n2\n"},
       {"false && exit 3; false && { echo on; return; }; false && found=1; echo z", "z\n"},
       {"grep a /dev/null && exit 1", ""},
       {"test -f a && echo found", ""},
       {"for i in 1 2; do [ $i = 1 ] && echo $i; done", "1\n"},
       {"seq 2 | while read -r i; do [ $i = 1 ] && echo $i; done; echo z", "1\nz\n"},
       {"log() { [ -n \"$LOUD\" ] && echo \"$1\"; }; log a; echo z", "z\n"},
       {"x=$([ -f a ] && echo on); ([ -f a ] && echo on); echo z", "z\n"}});
}

TEST(ShellGuards, ALastTestIsTheVerdict) {
  for (StringRef script : {"[ -f a ]", "[ -f a ] && [ b ]", "[ -f a ] && exit 0",
                           "for i in 1 2; do false && break; done", "echo a | grep b",
                           "while read -r l; do [ a = b ] && echo; done <missing"})
    EXPECT_EQ(run(Bash(), script).status, 1) << script.str();
}

TEST(ShellGuards, AnAssignedSubstitutionFails) {
  expectFailures({"x=$(false)", "x=$(false; true)", "x=\"a$(false | cat)\"", "x=`false; true`",
                  "export x=$(false)", "declare -r a=1 x=$(false) b=$(true)",
                  "readonly x=\"$(false; true)\"", "g() { local y x=$(false); }; g",
                  "g() { false; true; }; x=$(g)", "x=$(y=$(false; true); true)",
                  "x=$(false <<E | cat\na\nE\n)", "x=$(cd missing && pwd; true)",
                  "export x=$(grep a missing)"});
}

TEST(ShellGuards, EachSubstitutionOfAnAssignmentCounts) {
  expectFailures({"a=$(false) b=$(true)", "x=\"$(false)-$(true)-$(true)\"", "x=($(false) $(true))",
                  "x=($(false; true))", "export x=$(false)$(true)", "declare -a x=(a $(false))",
                  "x=$(<missing) y=$(true)"});
  expectSuccesses(
      {{"false || a=$(echo 1) b=$(echo 2)$(echo 3); echo $a$b", "123\n"},
       {"echo 2 >f; a=$(echo 1) b=$(<f); echo $a$b", "12\n"},
       {"set +e; a=$(false) b=$(echo 2); echo $? $b", "0 2\n"},
       {"f() { a=$(false) b=$(echo 2); }; f || :; echo $b", "2\n"},
       {"x=($(grep a /dev/null)); declare -a y=('a b' $(echo c d)); echo ${#x[@]} ${#y[@]}",
        "0 3\n"}});
}

TEST(ShellGuards, ASubstitutionWithAHeredocIsGuardedThroughout) {
  expectFailures({"x=$(false | cat; cat <<E | cat\na\nE\n)", "x=$(cat <<E | false\na\nE\ntrue\n)",
                  "x=$(cat <<E\na\nE\nfalse | cat\ntrue\n)", "x=$(false && true; cat <<E\na\nE\n)",
                  "x=$(if true; then cat <<E\na\nE\nfalse | cat; true; fi)",
                  "x=$(for i in 1; do { false <<E | cat\na\nE\n}; done; true)",
                  "x=$(false | cat <<E\na\nE\n)", "echo \"$(cat <<E\n$(false)\nE\n)\"",
                  "x=$(cat <<E\na\nE\ny=$( (cat <<F\nb\nF\nfalse && :; :) ))"});
  expectSuccesses(
      {{"x=$(echo a | cat; cat <<E | cat\nb\nE\necho c && echo d\necho e | cat\n); echo $x",
        "a b c d e\n"},
       {"x=$(cd . && cat <<E\na\nE\n); echo $x", "a\n"},
       {"x=$(if :; then cat <<'E' | cat\nit's $a\nE\necho b; echo c; fi); echo $x",
        "it's $a b c\n"},
       {"echo \"$(cat <<E | cat # it's\n$(echo 'a' | cat)\nE)\"", "a\n"}});
}

TEST(ShellGuards, ASubstitutionStopsTheCommandThatItIsFor) {
  expectFailures({"echo \"a $(false)\"",
                  "echo `false` $(true)",
                  "X=$(false) echo on",
                  "X=$(false) printenv X",
                  "echo $(false; true)",
                  "echo $(false | cat)",
                  "echo $(grep a missing)",
                  "echo \"$(<missing)\"",
                  "echo $(echo $(false))",
                  "for i in a $(false); do echo on; done",
                  "cat <<E\non $(false)\nE",
                  "cat <<<$(false)",
                  "echo on >a$(false)",
                  "{ echo on; } >a$(false)",
                  "echo $(($(false) + 1))",
                  "echo ${u:-$(false)}",
                  "x=${u:-$(false)}$(true)",
                  "x=$(echo \"$(false)\")",
                  "echo $(false) | cat",
                  "true | echo $(false)",
                  "eval \"$(false)\"",
                  "declare -A m=([a]=$(false))",
                  "$(false) echo on",
                  "c=false; echo $($c)",
                  "g() { false; true; }; echo $(g)",
                  "set -E; trap 'echo b' ERR; echo $(false)"});
  BashResult result = run(Bash(), "\necho \"$(cat missing)\"");
  EXPECT_TRUE(StringRef(result.errors).contains("that starts with cat failed")) << result.errors;
}

TEST(ShellGuards, ASubstitutionThatAnswersDoesNotStopItsCommand) {
  expectSuccesses(
      {{"echo \"n: $(grep -c a /dev/null) $(echo a | grep b) $(echo a | grep b | wc -l)\"",
        "n: 0  0\n"},
       {"echo \"<$(cat missing 2>/dev/null)$(no-such 2>/dev/null | head -1)>\"", "<>\n"},
       {"echo \"<$(command -v no-such)$(printenv U)$(git config no.such)$(tput bold)>\"", "<>\n"},
       {"echo $([ -f a ] && echo a) $([ -f a ] && echo a || echo b) $(false || echo c)", "b c\n"},
       {"echo $(false; echo $?) $(yes | head -1) $(cmp /dev/null <(echo) 2>&1 | wc -l)", "1 y 1\n"},
       {"[ -z \"$(false)\" ]; [[ -z $(false) ]]; case $(false) in '') echo a; esac", "a\n"},
       {"echo \"$(false)a\" || :; if echo $(false; echo b); then :; fi", "a\nb\n"},
       {"f() { echo $(false; echo a); cat <<E\n$(false)b\nE\n}; f || :", "a\nb\n"},
       {"f() { for i in $(false; echo a); do echo $i; done >b$(false); cat b; }; f || :", "a\n"},
       {"f() { cat <<<\"$?$(echo b)\"; }; false || f", "1b\n"},
       {"echo \"<$(echo /dev/null | xargs grep a)>\"", "<>\n"},
       {"echo \"$(cat <<'E'\nit's (a) \"b\"\nE\n)\"", "it's (a) \"b\"\n"},
       {"set +e; echo $(false; echo a); $(exit 3); echo $?", "a\n3\n"},
       {"echo a >f; false || echo \"$(<f)\" {b,$(echo c)} $(($(echo 1) + 1))", "a b c 2\n"},
       {"set -u; false || echo $(echo $?) $(echo 'a  b') \"${u:-$(echo c | cat)}\"", "1 a b c\n"},
       {"set -o posix; false || echo $(echo a)", "a\n"},
       {"printf '<%s>' $(true) \"$(true)\"", "<>"}});
}

TEST(ShellGuards, TheCodeOfEvalIsGuarded) {
  expectFailures({"eval 'false | cat'", "eval false \\| cat \\; true", "eval 'false && :; :'",
                  "eval 'echo $(false)'", "x=$(eval 'false | cat')", "eval 'false | cat' | cat",
                  "p=false; eval \"$p | cat\"", "c='false | cat'; eval \"$c\" >log",
                  "run() { eval \"$@\"; }; run \"false | cat\""});
  expectSuccesses({{"eval 'yes | head -1; echo a | grep b | wc -l'", "y\n0\n"},
                   {"c='echo a | grep b | wc -l'; eval \"$c\"", "0\n"},
                   {"c='yes | head -1 # one'; eval \"$c\"", "y\n"},
                   {"have() { type $1 &>/dev/null; }; eval 'have no-such && touch a; ls'", ""},
                   {"eval \"echo 'a  b' |\n cat\"; eval 'false | cat' || :", "a  b\n"},
                   {"set +e; c='false | cat'; eval \"$c\"; echo $?", "0\n"},
                   {"eval \"$(echo x=1 | cat)\"; eval 'y=$(echo 2 | cat)'; echo $x$y", "12\n"}});
  EXPECT_EQ(run(Bash(), "eval $'true | cat\\ntrue' \\\n '\n'\necho $LINENO").output, "4\n");
}

TEST(ShellGuards, AStatusThatTheScriptExpectsDoesNotFail) {
  expectSuccesses(
      {{"read -r a b < <(printf 'x y'); printf z >f; read <f; echo $a$b$REPLY", "xyz\n"},
       {"sleep 100 & kill -9 $!; wait $!; echo a", "a\n"},
       {"shift; echo a", "a\n"},
       {"n=$(cat missing 2>/dev/null); echo ${n:-0}", "0\n"},
       {"v=$(cat missing 2>/dev/null | sort); [ -z \"$v\" ]", ""}});
  expectFailures({"read -r a </dev/null", "read -r a <missing", "false & wait $!",
                  "kill -0 $$; false & wait $!", "n=$(cat missing); : ${n:-0}",
                  "n=$(cat missing 2>/dev/null)"});
}

TEST(ShellGuards, AnExitTrapRunsToItsEndAndKeepsTheStatus) {
  expectSuccesses({{"trap 'rm missing; echo a' EXIT INT", "a\n"},
                   {"tidy() { false | cat; false; echo $1; }; trap \"tidy a\" 0", "a\n"}});
  BashResult result = run(Bash(), "trap 'echo $?; false; echo a' EXIT; (exit 4) | cat");
  EXPECT_EQ(result.output, "4\na\n");
  EXPECT_EQ(result.status, 4);
  expectFailures({"trap : EXIT ERR; false"});
}

TEST(ShellGuards, AScriptSeemsToBeInTheWorkingFolder) {
  expectSuccesses({{"touch a; cd \"$(dirname \"$0\")\"; ls", "a\n"},
                   {"touch a; d=$(cd \"${BASH_SOURCE%/*}\" && pwd); ls \"$d\"", "a\n"},
                   {"if [[ ${BASH_SOURCE[0]} == \"$0\" ]]; then echo main; fi", "main\n"}});
}

TEST(ShellGuards, WhatTheScriptTestsIsPlainBash) {
  expectSuccesses(
      {{"if false | cat; then echo a; fi; if x=$(false; echo b); then echo $x; fi", "a\nb\n"},
       {"while false | cat; do echo a; break; done; until false && true; do break; done", "a\n"},
       {"! true | false; ! false; false | cat || echo on; false && echo on || echo a", "a\n"},
       {"if !(false); then echo a; fi", "a\n"},
       {"set +e; false | cat; echo $?; false && echo on; echo $?", "0\n1\n"},
       {"set +e; x=$(false; echo a); export y=$(false); echo $? $x", "0 a\n"},
       {"set +e; f() { [ -f a ] && echo on; }; f; echo $?", "1\n"},
       {"f() { false | cat; }; if f; then echo a; fi", "a\n"},
       {"f() { [ -f a ] && echo on; }; f || echo a; if f; then echo on; fi", "a\n"},
       {"f() { local x=$(false; echo a); y=$(false; echo b); echo $x$y; }; f || :", "ab\n"},
       {"f() { false && echo on; echo a; }; ! f || :", "a\n"},
       {"false; if [ $? -ne 0 ]; then echo a; fi", "a\n"},
       {"set +e; (set -e; false; echo on); rc=$?; set -e; [ $rc = 1 ]", ""},
       {"(exit 3); rc=$?; echo $rc; [ $rc = 3 ]", "3\n"},
       {"x=$(echo a | grep b); if [ -z \"$x\" ]; then echo a; fi", "a\n"}});
}

TEST(ShellGuards, AnEmptyVariableStopsADestructiveCommand) {
  Bash bash;
  for (StringRef command :
       {"rm -r \"./$D/keep\"", "D=; rm -r ./${D%/}/keep", "rm -r ./$1/keep || true",
        "rm ./$D/keep/*", "find ./$D/keep -delete | cat", "a=(x); rm -r ./${a[1]}/keep"}) {
    BashResult result = run(bash, "mkdir keep; touch keep/file\n" + command);
    EXPECT_NE(result.status, 0) << command.str();
    EXPECT_TRUE(StringRef(result.errors).contains("is unset or empty")) << result.errors;
    EXPECT_TRUE(std::filesystem::exists(bash.workingFolder() / "keep/file")) << command.str();
  }
  expectSuccesses({{"echo \"<$D>\" ${DIAL_X:-a}", "<> a\n"},
                   {"mkdir a b; D=a; rm -rf \"./$D\" ./${E:-b} \"$@\" \"${none[@]}\"; ls", ""}});
}

TEST(ShellGuards, OrdinaryScriptsRunAsMeant) {
  expectSuccesses(
      {{"mkdir a && cd $_ && basename \"$PWD\"", "a\n"},
       {"n=0; ((n++)); let m=0; k=$(expr 1 - 1); c=$(grep -c a /dev/null); echo $n$m$k$c",
        "1000\n"},
       {"read -r -d '' x <<E\na\nE\necho $x", "a\n"},
       {"f() { local a=1 b=\"$(echo x  y)\" c; echo \"$a$b$c\"; }; f; echo \"$a\"", "1x y\n\n"},
       {"f() { local p=$(command -v no-such); echo \"<$p>\"; }; f", "<>\n"},
       {"export \\\n A=$(echo a) B; printenv A", "a\n"},
       {"echo a >f; x=$(<f); y=$(); echo $x", "a\n"},
       {"[ -e no ] && echo on & wait; sleep 9 | sleep 9 & kill %%; echo a", "a\n"},
       {"set -u; trap 'echo bye' EXIT; echo a | cat && x=$(echo b | cat); echo $x", "a\nb\nbye\n"},
       {"f() { echo a | cat; }; export -f f; bash -c f", "a\n"},
       {"touch a b; echo !(a)", "b\n"},
       {"if (true) then (echo a)|(cat) fi", "a\n"},
       {"x=$(cat <<E | tr a b\na\nE\n); cat <<E && echo c\n$x\nE", "b\nc\n"},
       {"x=$(cat <<E && echo b\na\nE\n); echo $x", "a b\n"},
       {"#!/bin/bash\necho a |\n  cat && # why\n  echo b", "a\nb\n"}});
  EXPECT_EQ(run(Bash(), "trap 'echo failed $?' ERR; (exit 4) | cat").output, "failed 4\n");
}

TEST(ShellGuards, LinesKeepTheirNumbers) {
  BashResult result =
      run(Bash(), "true | cat\nexport x=$(echo a)\ntrue && echo $LINENO\nno-such-program");
  EXPECT_EQ(result.output, "3\n");
  EXPECT_TRUE(StringRef(result.errors).contains("line 4: no-such-program")) << result.errors;
}

TEST(ShellGuards, ALastCdHandsItsDirectoryOn) {
  Bash bash;
  std::string app = bash.workingFolder() / "my app";
  for (StringRef end :
       {"&& cd 'my app'", "; cd my*  # there", "; cd my* && pwd", "\ncd my* || exit 1",
        "; trap : EXIT; cd my* || { echo no; exit 1; }", "; cd my*\npwd\n"})
    EXPECT_EQ(run(bash, "mkdir 'my app' " + end).directory, app) << end.str();
  for (StringRef end :
       {"cd my* && ls", "(cd my*)", "cd my*; ls", "cd missing", "cd my* &", "set +e; cd missing"})
    EXPECT_EQ(run(bash, "mkdir 'my app'; " + end).directory, "") << end.str();
}

} // namespace
} // namespace dialc
