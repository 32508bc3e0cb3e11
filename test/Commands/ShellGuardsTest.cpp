// The seven rules for what fails a shell step, as real bash runs it.
#include "Support/BashCases.h"

namespace dialc {
namespace {

using ShellStops = ShellCaseTest;
TEST_P(ShellStops, OnAnyLineAndInAFunction) {
  Bash bash;
  std::string line = GetParam().script;
  for (const std::string &script :
       {line, line + "\necho after", "f() {\n" + line + "\necho after; }; f"}) {
    BashResult result = bash.runStep(script);
    EXPECT_TRUE(result.status != 0 && result.status != Bash::refused) << script << result.errors;
    EXPECT_EQ(result.output, GetParam().expected) << script;
    EXPECT_FALSE(result.errors.contains("__dial")) << result.errors;
  }
}

using ShellFailsAtItsEnd = ShellCaseTest;
TEST_P(ShellFailsAtItsEnd, WithItsMessage) {
  BashResult result = Bash().runStep(GetParam().script);
  EXPECT_GT(result.status, 0);
  EXPECT_TRUE(result.errors.contains(GetParam().expected)) << result.errors;
}

using ShellSucceeds = ShellCaseTest;
TEST_P(ShellSucceeds, AlsoInAFunction) {
  Bash bash;
  std::string line = GetParam().script;
  for (const std::string &script : {line, "outer() {\n" + line + "\n}; outer"}) {
    BashResult result = bash.runStep(script);
    EXPECT_EQ(result.status, 0) << script << "\n" << result.errors;
    EXPECT_EQ(result.output, GetParam().expected) << script;
  }
}

SHELL_CASES(FirstFailure, ShellStops, {"Command", "false"}, {"BareGrep", "grep -q a /dev/null"},
            {"Comparison", "((1 > 2))"}, {"StatusOnlyPrinted", "false; echo $?"},
            {"StatusReadUnderOwnSetE", "set -xe; false; if [ $? -ne 0 ]; then echo on; fi"},
            {"StatusReadUnderOwnErrexit", "set -o errexit; false; rc=$?"},
            {"StatusReadAfterALoop", "for i in 1; do false; true; done; [ $? = 0 ]"},
            {"StrictAgain", "set +e; set -e; false | cat"}, {"InEval", "eval 'false; echo on'"},
            {"TrapThatIsAlsoForErr", "trap : EXIT ERR; false"},
            {"ReadAtTheEnd", "read -r a </dev/null"},
            {"ReadOfAMissingFile", "read -r -d '' a <missing"});

SHELL_CASES(
    Tested, ShellSucceeds,
    {"ByIf", "if false | cat; then echo a; fi; if x=$(false; echo b); then echo $x; fi", "a\nb\n"},
    {"ByLoops", "while false | cat; do echo a; break; done; until false && true; do break; done",
     "a\n"},
    {"ByNotAndOr", "! true | false; ! false; false | cat || echo on; false && echo on || echo a",
     "a\n"},
    {"ByNotBeforeASubshell", "if !(false); then echo a; fi", "a\n"},
    {"ByComparingTheStatus", "false; if [ $? -ne 0 ]; then echo a; fi", "a\n"},
    {"ByStoringTheStatus", "(exit 3); rc=$?; echo $rc", "3\n"},
    {"ByStoringAPipesStatus", "echo a | grep b; rc=$?; echo $rc", "1\n"},
    {"ByPipeStatus", "false | cat; echo ${PIPESTATUS[0]}", "1\n"},
    {"StringThatSaysSetE", "echo 'set -e'; false; rc=$?", "set -e\n"},
    {"PipesAfterSetPlusE", "set +e; false | cat; echo $?; false && echo on; echo $?", "0\n1\n"},
    {"SubstitutionsAfterSetPlusE",
     "set +e; x=$(false; echo a); export y=$(false); echo $? $x; $(exit 3); echo $?", "0 a\n3\n"},
    {"ProbesAfterSetPlusE",
     "set +e; f() { [ -f a ] && echo on; }; f; echo $?; x=$(cat no 2>/dev/null); echo $?",
     "1\n1\n"},
    {"PipeInATestedFunction", "f() { false | cat; }; if f; then echo a; fi", "a\n"},
    {"ProbeInATestedFunction", "f() { [ -f a ] && echo on; }; f || echo a", "a\n"},
    {"SubstitutionInATestedFunction",
     "f() { local x=$(false; echo a); echo $x$(false); }; f || :", "a\n"},
    {"HeredocInATestedFunction", "f() { cat <<E\n$(false)b\nE\n}; f || :", "b\n"},
    {"LoopInATestedFunction",
     "f() { for i in a $(false); do echo $i; done >b$(false); cat b; }; f || :", "a\n"},
    {"ListInATestedFunction",
     "f() { for i in $(false; echo a); do echo $i; done; }; f || :", "a\n"},
    {"StatusInATestedFunction", R"x(f() { cat <<<"$?$(echo b)"; }; false || f || :)x", "1b\n"},
    {"ExitTrap", "trap 'rm missing; echo a' EXIT INT", "a\n"},
    {"ExitTrapWithAFunction", R"x(tidy() { false | cat; false; echo $1; }; trap "tidy a" 0)x",
     "a\n"});

SHELL_CASES(Pipes, ShellStops, {"FirstStage", "false | cat"}, {"MiddleStage", "true | false | cat"},
            {"ReaderThatNeverReads", "false | true"}, {"WithErrors", "(exit 3) |& tee log"},
            {"BeforeHead", "cat missing | head -3"},
            {"ShortErrorBeforeHead", "ls missing 2>&1 | head -30 >log"},
            {"MissingProgramBeforeHead", "no-such-program | head"},
            {"BeforeQuietGrep", "cat missing | grep -q a"},
            {"SearchThatFails", "grep a missing | cat"},
            {"ListingThatIsNotSilenced", "ls missing | cat"},
            {"SilencedErrors", "cat missing 2>/dev/null | cat"},
            {"ProbeAsTheLastStage", "echo a | grep b"}, {"Timed", "time false | cat"},
            {"WithAHeredoc", "cat <<E | (exit 2) | cat\na\nE"},
            {"LoopAsAStage", "for i in 1; do false; done | cat"},
            {"AssertionInAStage", "{ test -f missing; echo on; } | cat"},
            {"IntoALoop", "false | while read -r l; do :; done"},
            {"InABranch", "case a in a) if true; then false | cat; fi; esac"},
            {"AfterOr", "false || false | cat"}, {"LastStageIsRead", "false | cat; [ $? = 0 ]"},
            {"StringThatSaysPipeStatus", R"x(false | cat; echo "see PIPESTATUS")x"},
            {"OwnPipefail", "set -o pipefail; echo a | grep b | cat"},
            {"InAFunctionThatStays", "g() { false | cat; }; h() { :; }; export -f h; g"});

SHELL_CASES(Pipes, ShellSucceeds,
            {"BySigpipe", "yes | head -1; yes | sed 1q; yes | grep -q y", "y\ny\n"},
            {"WriterThatIgnoresSigpipe", "env --ignore-signal=PIPE yes | head -1", "y\n"},
            {"TwoStagesCutOff", "env --ignore-signal=PIPE yes | cat | head -1", "y\n"},
            {"CutOffByAwk", "env --ignore-signal=PIPE yes | awk '{ print; exit }'", "y\n"},
            {"LoopThatIsCutOff", "while :; do echo y; done | head -1", "y\n"},
            {"SearchThatFindsNothing", "echo a | grep b | wc -l", "0\n"},
            {"SearchUnderXargs", "echo a >f; echo f | xargs grep b | wc -l", "0\n"},
            {"SearchInALoop", "echo a >f; for w in b a; do grep $w f; done | cat", "a\n"},
            {"Difference", "diff <(echo a) <(echo b) | wc -l", "4\n"},
            {"SilencedListing", "ls missing 2>/dev/null | wc -l; du missing 2>/dev/null | head",
             "0\n"});

SHELL_CASES(Chains, ShellStops, {"FirstCommand", "cd missing && echo on"},
            {"MiddleCommand", "[ a ] && false && echo on"},
            {"AfterOr", "false || false && echo on"}, {"Pipe", "false | cat && echo on"},
            {"Group", "{ false; true; } && echo on"},
            {"Function", "work() { false; true; }; work && echo on"},
            {"FunctionThatReturnsOne", "build() { false || return 1; }; build && echo on"},
            {"FunctionThatWorksAndChecks", "work() { touch a; test -f b; }; work && echo on"},
            {"Assignment", "x=$(false) && echo on"},
            {"InALoop", "for i in 1; do false && echo on; done"},
            {"AfterAProbe", "[ a ] && false"});

SHELL_CASES(
    Chains, ShellSucceeds,
    {"LeavesALoop",
     "for i in 1 2; do false && break; false && continue; echo $i; done; :", "1\n2\n"},
    {"LeavesTheScript", "false && exit 3; false && { echo on; return; }; echo z", "z\n"},
    {"Tests",
     "[ -f a ] && touch b; [[ a == b ]] && touch b; ((0)) && touch b; ! true && touch b; ls"},
    {"Probes", "grep -q a /dev/null && touch b; command -v no-such && touch b; ls a &>/dev/null && "
               "touch b; ls"},
    {"ProbeAfterAPipe", "echo a | grep -q b && touch b; ls"},
    {"AssignedProbe", "p=$(command -v no-such) && touch b; q=$(cat no 2>/dev/null) && touch b; ls"},
    {"FunctionThatIsAProbe", R"x(have() { type "$1" &>/dev/null; }; have no-such && touch b; ls)x"},
    {"ProbeOnTheLastLine", "test -f a && echo found"},
    {"ProbeBeforeALastExit", "grep a /dev/null && exit 1"},
    {"ProbeEndsALoop", "for i in 1 2; do [ $i = 1 ] && echo $i; done", "1\n"},
    {"ReadOfAWholeHeredoc", "read -r -d '' a <<E\nb\nc\nE\necho \"$a\"", "b\nc\n"},
    {"ReadOfAWholeString", "IFS=, read -rd '' -a all <<<b,c; echo ${all[0]}", "b\n"},
    {"ProbeEndsAStage", "seq 2 | while read -r i; do [ $i = 1 ] && echo $i; done; echo z",
     "1\nz\n"},
    {"ProbeEndsAFunction", R"x(log() { [ -n "$LOUD" ] && echo "$1"; }; log a; echo z)x", "z\n"},
    {"ProbeEndsASubshell", "x=$([ -f a ] && echo on); ([ -f a ] && echo on); echo z", "z\n"},
    {"LastArgumentIsKept", R"x(mkdir a && cd $_ && basename "$PWD")x", "a\n"});

SHELL_CASES(Chains, ShellFailsAtItsEnd, {"TwoTests", "[ -f a ] && [ b ]"},
            {"NothingFollowsAJump", "false && exit 0"},
            {"LoopWithAMissingInput", "while read -r l; do [ a = b ] && echo; done <missing",
             "missing"});

SHELL_CASES(
    Substitutions, ShellStops, {"Assigned", "x=$(false)"}, {"EarlyCommand", "x=$(false; true)"},
    {"InBackticks", "x=`false; true`"}, {"Pipe", R"x(x="a$(false | cat)")x"},
    {"Chain", "x=$(cd missing && pwd; true)"}, {"Exported", "export x=$(false)"},
    {"Local", "g() { local y x=$(false); }; g"}, {"OfAFunction", "g() { false; true; }; x=$(g)"},
    {"Nested", R"x(x=$(echo "$(y=$(false; true); true)"))x"},
    {"FirstOfTwo", "a=$(false) b=$(true)"}, {"InAnArray", "x=($(false) $(true))"},
    {"InAnAssociativeArray", "declare -A m=([a]=$(false))"},
    {"InAnArgument", R"x(echo "a $(cat missing)")x"},
    {"AfterACommentOnPosix", "# POSIXLY_CORRECT, export -f\necho \"$(false)\""},
    {"BeforeAProgram", "X=$(false) printenv X"}, {"SearchThatFails", "echo $(grep a missing)"},
    {"MissingFile", R"x(echo "$(<missing)")x"},
    {"InALoopsList", "for i in a $(false); do echo on; done"},
    {"InCase", "case $(false) in *) echo on; esac"},
    {"InATestThatStandsAlone", R"x([ -z "$(false)" ])x"}, {"InAHeredoc", "cat <<E\non $(false)\nE"},
    {"InARedirection", "{ echo on; } >a$(false)"}, {"InArithmetic", "echo $(($(false) + 1))"},
    {"InADefault", "echo ${u:-$(false)}"}, {"InAStage", "echo $(false) | cat"},
    {"WithAnInheritedErrTrap", "set -E; trap 'echo b' ERR; x=a$(false)$(true)"},
    {"PipeWithAHeredoc", "x=$(false <<E | cat\na\nE\n)"},
    {"AfterAHeredoc", "x=$(cat <<E\na\nE\nfalse | cat\ntrue\n)"});

SHELL_CASES(
    Substitutions, ShellSucceeds,
    {"Several", "false || a=$(echo 1) b=$(echo 2)$(echo 3); echo $a$b", "123\n"},
    {"File", R"x(echo a >f; x=$(<f); y=$(); echo "$x$(<f)" {b,$(echo c)} $(($(echo 1) + 1)))x",
     "aa b c 2\n"},
    {"SearchThatFindsNothing",
     R"x(x=$(grep a /dev/null); n=$(echo a | grep -c b); echo "$x$n $(grep -c a /dev/null)")x",
     "0 0\n"},
    {"Tests", R"x(echo "<$(command -v no-such)$(printenv U)$([ -f a ] && echo a)>")x", "<>\n"},
    {"LocalProbe", R"x(f() { local p=$(command -v no-such); echo "<$p>"; }; f)x", "<>\n"},
    {"Silenced", R"x(x=$(cat missing 2>/dev/null); echo "<$x$(no-such 2>/dev/null | head -1)>")x",
     "<>\n"},
    {"SilencedList", "echo $(cat missing 2>/dev/null; echo $?)", "1\n"},
    {"Handled", "echo $(false || echo c) $(yes | head -1)", "c y\n"},
    {"WithSetU", R"x(set -u; false || echo $(echo $?) "${u:-$(echo c | cat)}")x", "1 c\n"},
    {"NoWordIsAdded", R"x(printf '<%s>' $(true) "$(true)")x", "<>"},
    {"InASubscriptAndAPattern",
     "a[$(echo 1)]=xy; echo ${a[$(echo 1)]#$(echo x)}; [[ a =~ $(echo a) ]]", "y\n"},
    {"Heredoc", "echo \"$(cat <<'E'\nit's (a) \"b\"\nE\n)\"", "it's (a) \"b\"\n"},
    {"HeredocAmongCommands", "x=$(echo a | cat; cat <<E | cat\nb\nE\necho c && echo d\n); echo $x",
     "a b c d\n"});

SHELL_CASES(Substitutions, ShellFailsAtItsEnd,
            {"NamesItsProgram", R"x(echo "$(cat missing)")x",
             "dialc: the substitution that starts with cat failed"});

SHELL_CASES(Jobs, ShellStops, {"OneOfTwo", "false & true & wait"},
            {"LongOver", "(exit 3) & sleep 0.2; true; wait"},
            {"InALoop", "for n in 0 1 0; do (exit $n) & done; wait"},
            {"WithAHeredoc", "cat missing - <<E >f &\ntext\nE\nwait"},
            {"BesideOneThatIsKilled", "sleep 9 & kill $!; false & wait"},
            {"KilledByAnother", "sh -c 'kill -9 $$' & wait"},
            {"ByItsNumber", "kill -0 $$; false & wait $!"});

SHELL_CASES(Jobs, ShellSucceeds,
            {"LastJobIsKept", "echo a & wait; true & p=$!; wait; [ $p = $! ]", "a\n"},
            {"TestedByItsNumber", "false & wait $! || echo a; wait", "a\n"},
            {"OfAnotherShell", "false & (wait; echo a)", "a\n"},
            {"Probe", "grep -q a /dev/null & wait; echo a", "a\n"},
            {"Killed", "sleep 9 & kill $!; wait; echo a", "a\n"},
            {"KilledAndWaitedFor", "sleep 9 & kill -9 $!; wait $!; echo a", "a\n"},
            {"AfterSetPlusE", "set +e; false & wait; echo $?", "0\n"});

SHELL_CASES(Arithmetic, ShellSucceeds,
            {"ResultIsZero", "n=0; ((n++)); let m=0; ((m)); k=$(expr 1 - 1); echo $n$m$k",
             "100\n"});

SHELL_CASES(
    Tries, ShellFailsAtItsEnd,
    {"RunOut", "for i in 1 2; do false && break; sleep 0; done", "ran out of tries"},
    {"WithOr", "for i in 1 2; do false && break || sleep 0; done", "ran out of tries"},
    {"WithAMessage", "for i in 1 2; do false && { echo up; break; }; echo again; done",
     "ran out of tries"},
    {"WrittenWithIf", "for i in 1 2; do if false; then exit 0; fi; sleep 0; done",
     "ran out of tries"},
    {"Probe", "for i in 1 2; do [ -f ready ] && break; sleep 0; done", "ran out of tries"},
    {"ProbeAlone", "for i in 1 2; do [ -f ready ] && break; done", "ran out of tries"},
    {"While", "n=0; while ((n++ < 2)); do false && break; sleep 0; done", "ran out of tries"},
    {"AroundAnother",
     "f() { for j in 1; do true && break; done; }; for i in 1; do f; false && break; :; done",
     "ran out"});

SHELL_CASES(Tries, ShellSucceeds,
            {"LastTryWorks",
             R"x(for i in 1 2 3; do sh -c "exit $((3 - i))" && break; sleep 0; done)x"},
            {"MoreFollows", "for i in 1 2; do false && break; sleep 0; done; echo z", "z\n"},
            {"AfterSetPlusE", "set +e; for i in 1 2; do false && break; sleep 0; done"},
            {"TwoWaysOut",
             "for i in 1 2; do false && break; [ -f crash ] && exit 1; sleep 0; done"},
            {"BreaksOnFailure", "for i in 1 2; do true || break; sleep 0; done"},
            {"Limit", "for i in 1 2; do [ $i = 10 ] && break; echo $i; done", "1\n2\n"});

SHELL_CASES(EmptyVariables, ShellFailsAtItsEnd,
            {"Unset", R"x(rm -r "./$D/keep")x", "is unset or empty"},
            {"Edited", "D=; rm -r ./${D%/}/keep", "is unset or empty"},
            {"Tested", "rm -r ./$1/keep || true", "is unset or empty"},
            {"InAPipe", "find ./$D/keep -delete | cat", "is unset or empty"},
            {"Element", "a=(x); rm -r ./${a[1]}/keep", "is unset or empty"});

SHELL_CASES(EmptyVariables, ShellSucceeds, {"Elsewhere", R"x(echo "<$D>" ${DIAL_X:-a})x", "<> a\n"},
            {"WithADefault", R"x(mkdir a b; D=a; rm -rf "./$D" ./${E:-b} "$@" "${none[@]}"; ls)x"});

SHELL_CASES(
    Ordinary, ShellSucceeds,
    {"Declarations", R"x(f() { local a=1 b="$(echo x  y)" c; echo "$a$b$c"; }; f; echo "$a")x",
     "1x y\n\n"},
    {"ExportedFunction", "f() { echo a | cat; }; export -f f; bash -c f", "a\n"},
    {"PrintedFunction", R"x(f() { echo a | cat; }; bash -c "$(declare -f f); f")x", "a\n"},
    {"ExtendedPattern", "touch a b; echo !(a)", "b\n"},
    {"NoBlanks", "if (true) then (echo a)|(cat) fi", "a\n"},
    {"CommentsInAChain", "#!/bin/bash\necho a |\n  cat && # why\n  echo b", "a\nb\n"},
    {"OwnFolder", R"x(touch a; cd "$(dirname "$0")"; ls)x", "a\n"},
    {"OwnSource",
     R"x(touch a; d=$(cd "${BASH_SOURCE%/*}" && pwd); ls "$d"; [[ ${BASH_SOURCE[0]} == "$0" ]])x",
     "a\n"});

TEST(ShellGuards, TrapsSeeTheStatusOfTheStageThatFailed) {
  EXPECT_EQ(Bash().runStep("trap 'echo failed $?' ERR; (exit 4) | cat").output, "failed 4\n");
  BashResult result = Bash().runStep("trap 'echo $?; false; echo a' EXIT; (exit 4) | cat");
  EXPECT_EQ(result.output, "4\na\n");
  EXPECT_EQ(result.status, 4);
}

TEST(ShellGuards, AnEmptyVariableDeletesNothing) {
  Bash bash;
  bash.runStep("mkdir keep; rm -r ./$D/keep");
  EXPECT_TRUE(std::filesystem::exists(bash.workingFolder() / "keep"));
}

TEST(ShellGuards, LinesKeepTheirNumbers) {
  BashResult result =
      Bash().runStep("true | cat\nexport x=$(echo a)\ntrue && echo $LINENO\nno-such-program");
  EXPECT_EQ(result.output, "3\n");
  EXPECT_TRUE(result.errors.contains("line 4: no-such-program")) << result.errors;
}

TEST(ShellGuards, ALastCdHandsItsDirectoryOn) {
  Bash bash;
  std::string app = bash.workingFolder() / "my app";
  for (StringRef end :
       {"&& cd 'my app'", "; cd my*  # there", "; cd my* && pwd", "\ncd my* || exit 1",
        "; trap : EXIT; cd my* || { echo no; exit 1; }", "; cd my*\npwd\n"})
    EXPECT_EQ(bash.runStep("mkdir 'my app' " + end).directory, app) << end.str();
  for (StringRef end :
       {"cd my* && ls", "(cd my*)", "cd my*; ls", "cd missing", "cd my* &", "set +e; cd missing"})
    EXPECT_EQ(bash.runStep("mkdir 'my app'; " + end).directory, "") << end.str();
}

} // namespace
} // namespace dialc
