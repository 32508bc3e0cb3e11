// Where a value may stand in a shell step, and what is asked of it there.
#include "Support/BashCases.h"

namespace dialc {
namespace {

CommandFacts inspectMarked(StringRef script) {
  return inspectCommand(Env::Shell, script, markedSlots(script));
}

using ShellRefuses = ShellCaseTest;
TEST_P(ShellRefuses, TheValueOnce) {
  CommandFacts facts = inspectMarked(GetParam().script);
  EXPECT_TRUE(facts.faults.empty());
  ASSERT_EQ(facts.unsafeSlots.size(), 1U);
  EXPECT_TRUE(StringRef(facts.unsafeSlots[0].message).contains(GetParam().expected))
      << facts.unsafeSlots[0].message;
}

/// These scripts are only checked, and never run.
using ShellAccepts = ShellCaseTest;
TEST_P(ShellAccepts, TheValueAsData) {
  CommandFacts facts = inspectMarked(GetParam().script);
  for (const Finding &finding : llvm::concat<Finding>(facts.faults, facts.unsafeSlots))
    ADD_FAILURE() << finding.message;
}

using ShellPasses = ShellCaseTest;
TEST_P(ShellPasses, TheValueOn) {
  BashResult result = Bash().runStep(GetParam().script, GetParam().value);
  EXPECT_EQ(result.status, 0) << result.errors;
  EXPECT_EQ(result.output, GetParam().expected);
}

using ShellRejects = ShellCaseTest;
TEST_P(ShellRejects, TheValueAndNeverPrintsIt) {
  ASSERT_TRUE(inspectMarked(GetParam().script).unsafeSlots.empty());
  StringRef value = GetParam().value;
  BashResult result = Bash().runStep(GetParam().script, value);
  EXPECT_NE(result.status, 0);
  EXPECT_EQ(result.output, "");
  StringRef errors = result.errors;
  EXPECT_TRUE(errors.contains(GetParam().expected)) << result.errors;
  EXPECT_FALSE(errors.contains("__dial") || (value.size() > 2 && errors.contains(value)))
      << result.errors;
}

SHELL_CASES(Programs, ShellRefuses, {"Name", "{{v}} a", "the name of the program"},
            {"Path", "./{{v}}"}, {"AfterSudo", "sudo -iu app {{v}}"}, {"AfterEnv", "env A=1 {{v}}"},
            {"SplitByEnv", R"x(env -S "ls {{v}}")x"}, {"AfterXargs", "ls | xargs -n1 {{v}}"},
            {"FromXargs", "echo {{v}} | xargs sudo"}, {"AfterFind", "find . -exec {{v}} {} +"},
            {"AfterTimeout", "timeout 5 {{v}}"}, {"InAVariable", "x={{v}}; $x", "by way of '$x'"},
            {"InTheContext", "$DIAL_TOOL --version", "'$DIAL_TOOL' would be"},
            {"Printed", "$(echo {{v}})"}, {"FirstOfAnArray", R"x(c=({{v}} a); "${c[@]}")x"},
            {"GivenToAWrapper", R"x(retry() { n=$1; shift; "$@"; }; retry 3 {{v}})x"},
            {"Sourced", "source {{v}}"}, {"Script", "python3 {{v}}"});

SHELL_CASES(Code, ShellRefuses, {"Eval", "eval echo {{v}}", "code for 'eval'"},
            {"Trap", "trap 'echo {{v}}' EXIT"},
            {"BashWithOptions", "bash -euo pipefail -c 'echo {{v}}'"},
            {"BashWithACluster", "bash -ce 'echo {{v}}'"}, {"Su", "su - app -c 'echo {{v}}'"},
            {"Ssh", "ssh -p 22 host ls {{v}}"},
            {"SshWithAVariable", R"x(x={{v}}; ssh host "ls $x")x"},
            {"SshHeredoc", "ssh host 'bash -s' <<E\n{{v}}\nE"},
            {"SshCommandOfGit", R"x(GIT_SSH_COMMAND="ssh -i {{v}}" git pull)x"},
            {"Rsync", R"x(rsync -e "ssh -p {{v}}" a b)x"},
            {"Python", R"x(python3.11 -c 'print("{{v}}")')x"},
            {"PythonHeredoc", "python3 - <<'E'\n{{v}}\nE"},
            {"PythonFromTheEnvironment", R"x($PY -c "print('{{v}}')")x"},
            {"PythonWithQuotesForAShell", R"x(python3 -c "print('$(printf %q {{v}})')")x"},
            {"BashAfterAVariable", R"x($SUDO bash -c "ls {{v}}")x"}, {"Node", "node -e 'f({{v}})'"},
            {"Perl", "perl -pe 's/a/{{v}}/'"}, {"Psql", "psql app -tAc 'select {{v}}'"},
            {"PsqlInAVariable", R"x(q="psql -d app"; $q -c 'select {{v}}')x"},
            {"PsqlInAContainer", "cat <<E | docker exec -i db psql\n{{v}}\nE"},
            {"PsqlFile", R"x(echo "select {{v}}" >q.sql; psql -f q.sql)x", "code in 'q.sql'"},
            {"Mysql", "mysql --execute='select {{v}}'"}, {"Sqlite", "sqlite3 a.db 'select {{v}}'"},
            {"Awk", R"x(awk -F, '$1 == "{{v}}"')x"}, {"AwkPattern", R"x(p={{v}}; awk "/$p/")x"},
            {"SedScript", "sed {{v}} f"}, {"SedThatExecutes", "sed 's/a/{{v}}/e' f"},
            {"Jq", R"x(jq --arg a b '.a = "\"" | .{{v}}' f)x"},
            {"JqMember", R"x(k={{v}}; jq ".$k" f)x"}, {"Yq", "yq e -i '.a = {{v}}' f"},
            {"Django", R"x(python3 manage.py shell -c 'print("{{v}}")')x"},
            {"Rails", R"x(bin/rails runner 'puts "{{v}}"')x"},
            {"Submodules", "git submodule foreach 'ls {{v}}'"},
            {"Rebase", "git rebase -x 'ls {{v}}' main"}, {"Tmux", "tmux new -d -s a 'ls {{v}}'"},
            {"Parallel", "parallel ls {{v}} ::: a b"}, {"At", "echo ls {{v}} | at now + 1 hour"},
            {"Bc", "echo '{{v}} * 2' | bc -l"},
            {"Crontab", "(crontab -l; echo '0 1 * * * ls {{v}}') | crontab -"},
            {"Ed", "ed f <<<{{v}}"}, {"Sftp", "sftp host <<E\nput {{v}}\nE"},
            {"Download", "curl https://example.com/{{v}} | sudo sh"},
            {"Container", "docker run --rm image sh -c 'ls {{v}}'"},
            {"Pod", "kubectl exec pod -- sh -c 'ls {{v}}'"},
            {"Makefile", R"x(echo "a: ; ls {{v}}" >Makefile; make)x"},
            {"QuotedTwice", R"x(ssh host "ls '$(printf %q {{v}})'")x", "quoted twice"},
            {"QuotedProgram", R"x(ssh host "$(printf %q {{v}})")x"},
            {"UnquotedInATrap", "d={{v}}; trap 'rm -r $d' EXIT", "unguarded"});

SHELL_CASES(Bash, ShellRefuses, {"Arithmetic", "echo $(({{v}}))", "arithmetic"},
            {"Calculation", "(({{v}} > 1))"}, {"OldArithmetic", "echo $[{{v}}]"},
            {"Let", "let x={{v}}"}, {"AssignedSubscript", "a[{{v}}]=1"},
            {"SubscriptInAnArray", "a=([{{v}}]=1)"}, {"Subscript", "echo ${a[{{v}}]}"},
            {"Offset", "echo ${x:{{v}}}"}, {"Comparison", R"x([[ 1 -eq "{{v}}" ]])x"},
            {"Integer", "declare -i x; x={{v}}"}, {"DeclaredArray", "declare -a x={{v}}"},
            {"ExportedName", "export {{v}}=1"}, {"NameForRead", "read {{v}}"},
            {"NameForPrintf", "printf -v {{v}} a"}, {"TestedName", "[[ -v {{v}} ]]"},
            {"NameForTest", "[ -v {{v}} ]"}, {"Indirect", "x={{v}}; echo ${!x}"},
            {"PartOfAName", "echo ${a{{v}}}"}, {"Descriptor", "echo >&{{v}}"},
            {"EndOfAHeredoc", "cat <<{{v}}\n{{v}}"},
            {"EscapedBackticks", R"x(echo `echo \`echo {{v}}\``)x"},
            {"BrokenExpansion", "cat <<E\n$( {{v}}\nE"});

SHELL_CASES(
    Data, ShellAccepts,
    {"Wrappers", "sudo -u {{v}} ls {{v}}; env A={{v}} ls; timeout {{v}} ls; command -v {{v}}"},
    {"Variables", "A={{v}} ls; export B={{v}} PATH={{v}}:$PATH; read -p {{v}} x"},
    {"Host", "ssh {{v}} ls; ssh -i {{v}} me@{{v}} 'cat > f' <<<{{v}}"},
    {"DateBesideAPipe", R"x(pg_dump {{v}} | ssh host "cat > $(date +%F).sql")x"},
    {"DateInALoop", R"x(while read -r h; do ssh "$h" "touch $(hostname -s)"; done <{{v}})x"},
    {"QuotedForSsh",
     R"x(c="cd $(printf %q {{v}}) && ls"; ssh host "$c"; ssh host "$(printf '%q ' ls {{v}})")x"},
    {"QuotedForAt", R"x(echo "ls $(printf %q {{v}})" | at {{v}})x"},
    {"ScriptsArguments", "bash run.sh {{v}}; python3 jobs/{{v}}.py {{v}}; python3 -m venv {{v}}"},
    {"PythonsInput", "echo {{v}} | python3 -c 'print(input())'; echo {{v}} | python3 -m json.tool"},
    {"PythonsArguments", "python3 - {{v}} <<E\nprint(1)\nE"},
    {"InterpreterInAVariable", "PY=python3; $PY report.py {{v}}; $CC -c {{v}}; $DOCKER logs {{v}}"},
    {"Databases",
     "psql -d {{v}} -v a={{v}} -c 'copy t from stdin' <<<{{v}}; sqlite3 {{v}} .tables"},
    {"Restore", "gunzip -c {{v}} | psql app; mysql app <{{v}}; psql -f {{v}}; pg_dump {{v}} "
                ">d.sql; psql -f d.sql"},
    {"DownloadedProgram", "curl -o tool https://example.com/{{v}}/tool; chmod +x tool; ./tool"},
    {"Jq", R"x(jq -r --arg a {{v}} '.b[{{n}}] = "{{v}}"' {{v}})x"},
    {"Git", "git rebase {{v}}; git commit -m {{v}}"}, {"Awk", "awk -v a={{v}} '{print a}' {{v}}"},
    {"Containers",
     "docker run --name {{v}} -e A={{v}} {{v}} {{v}}; kubectl exec -n {{v}} {{v}} -- ls"},
    {"Generators", "npx create-vite {{v}}; rails generate model {{v}}; tmux new -d -s {{v}} top"},
    {"Items",
     R"x(find {{v}} -exec sh -c 'ls "$1"' _ {} \; ; echo {{v}} | xargs -I{} cp {} a; parallel gzip ::: {{v}})x"},
    {"Tests", "[ {{v}} -gt 1 ]; [[ {{v}} == a ]]"},
    {"NumberForCron", "echo '0 {{n}} * * * ls' | crontab -u {{v}} -"},
    {"SumByBc", "cut -f2 {{v}} | paste -sd+ | bc; bc <<<'{{n}} / 3'"},
    {"FileThatIsNotRun", "cat > run.sh <<E\n{{v}}\nE\nbash other.sh"},
    {"ChosenByCase", "case {{v}} in a) tool=ls;; *) tool=du;; esac; $tool"},
    {"EvalOfNoValue", R"x(eval "$(ssh-agent -s)"; ssh-add {{v}})x"},
    {"TrapWithQuotes",
     R"x(d=$(mktemp -d {{v}}.XXX); trap 'rm -r "$d"' EXIT; serve {{v}} & trap "kill $!" EXIT)x"});

SHELL_CASES(
    Values, ShellPasses,
    {"DashThatIsNoFlag", "echo a >./{{v}}; sort -- {{v}} ./{{v}}; find . -name {{v}}",
     "a\na\n./-o\n", "-o"},
    {"NumberAsk", "a=(p q r s); echo $(({{n}} + 1)) ${a[{{n}}]}; [[ {{n}} -gt 1 ]]", "3 r\n", "2"},
    {"LeadingZero",
     "x={{v}}; echo $((x + 1)) $(($x * 2)) $(({{n}})) $((DIAL_V)) $((${x:-0})) $x; [[ $x -eq 10 && "
     "x -eq 10 ]]",
     "11 20 10 10 10 010\n", "010"},
    {"NegativeNumber", "x={{v}}; y=1; echo $((y-x)) $((y-${x:-0})) $((-x))", "6 6 5\n", "-5"},
    {"Counter", "x={{v}}; ((x++)); ((x += 2)); ((++x)); let x++ 'y = x + 1'; echo $x $y", "13 14\n",
     "08"},
    {"CountedLoop", "x={{v}}; for ((i = 0; i < x; i++)); do printf $i; done", "012", "3"},
    {"OwnBase", "x={{v}}; echo $((10#$x)) $((16#$x)) $((1$x))", "10 16 1010\n", "010"},
    {"ElementInArithmetic", "a=(text {{v}}); i=1; echo $((a[i] + ${a[1]}))", "18\n", "09"},
    {"UnsetInArithmetic",
     "for n in 1 {{v}}; do if ((n > most)); then most=$n; fi; done; echo $most", "7\n", "7"},
    {"Subscript", "i={{v}}; s=abc; a[i]=x; a[$i]+=y; echo ${a[i]} ${s:i:1} ${s:$i}", "xy b bc\n",
     "1"},
    {"Integer", "declare -i t=1; x={{v}}; t+=$x; t=t+x; let u=$x; let u+=1; echo $t $u", "21 11\n",
     "010"},
    {"Key",
     "declare -A m=([{{v}}]=1); k={{v}}; ((m[$k]++)); m[$k]=$((m[$k] + 1)); [[ -v m[$k] ]]; echo "
     "${m[{{v}}]}",
     "3\n", "a[$(touch ran)]"},
    {"Count", R"x(echo a >{{v}}; n=$(wc -l <{{v}}); bash -c "echo $n")x", "1\n", "my file"},
    {"NumberForAwk", R"x(x={{v}}; awk "BEGIN { print $x * 2 }")x", "3\n", "1.5"},
    {"Sed", R"x(x={{v}}; echo a/a | sed "s|a|{{v}}|; s|[|]*/a$|$x|")x", "b/c;db/c;d\n", "b/c;d"},
    {"SedAddress", R"x(x={{v}}; seq 3 | sed -n -e "1,{{v}}p" -e"${x}p")x", "1\n2\n2\n", "2"},
    {"SedText", "echo a | sed '$a {{v}}'", "a\nb/c; e\n", "b/c; e"},
    {"SedWithOwnEscapes", R"x(x=$(printf %s {{v}} | sed 's/[&/\]/\\&/g'); echo a | sed "s/a/$x/")x",
     "b/&\\\n", "b/&\\"},
    {"OwnEscapesForEcho", R"x(m="{{v}}\n"; echo -e "$m"; printf "$m")x", "a\n\na\n", "a"},
    {"NoSplitting",
     "touch a.txt; f={{v}}; printf '<%s>' $f ${f%.txt} x$f ${f:+-n $f} ${u:-$f} $DIAL_V",
     "<* *.txt><* *><x* *.txt><-n><* *.txt><* *.txt><* *.txt>", "* *.txt"},
    {"NoSplittingOfArguments", "f() { printf '<%s>' $1 $@; }; f {{v}}", "<a b><a b>", "a b"},
    {"EmptyIsNoArgument", "f={{v}}; printf '<%s>' a $f b", "<a><b>"},
    {"NoPattern",
     R"x(p={{v}}; s=abc; [[ $s != $p ]]; case $s in $p) exit 1; esac; echo ${s#$p} "${s%%$p}")x",
     "abc abc\n", "*"},
    {"WordsOfAList", R"x(touch a; ids={{v}}; for id in $ids *; do printf '<%s>' "$id"; done)x",
     "<7><*><8><a>", "7 *\n8"},
    {"WordsOfAnArray", "ids={{v}}; a=($ids); echo ${#a[@]}; printf '<%s>' $(echo {{v}})",
     "2\n<7><x?y>", "7 x?y"},
    {"PatternBesideAVariable",
     R"x(d={{v}}; mkdir "$d"; touch "$d/a"; for f in $d/*; do echo "$f"; done)x", "b c/a\n", "b c"},
    {"CommandInAnArray", R"x(c=(printf '<%s>'); c+=({{v}}); "${c[@]}")x", "<a; b>", "a; b"},
    {"FunctionThatRuns", R"x(retry() { n=$1; shift; "$@"; }; retry 3 echo {{v}})x", "a; b\n",
     "a; b"},
    {"ProgramInAFolder", R"x(d={{v}}; "$d/echo" a)x", "a\n", "/bin"},
    {"ContextInAnotherShell",
     R"x(bash -c 'echo "$DIAL_V"'; echo 'echo "$DIAL_V"' >s.sh; bash s.sh)x", "a; b\na; b\n",
     "a; b"},
    {"QuotedInAFile", R"x(echo "echo $(printf %q {{v}})" >s.sh; bash s.sh)x", "a; b\n", "a; b"},
    {"InAnExportedFunction",
     "f() { echo $((DIAL_V + 1)) $((${DIAL_V:-0})); }; export -f f; bash -c f", "11 10\n", "010"},
    {"JsonString", R"x(x={{v}}; echo "{\"a\": \"{{v}}\", \"b\": \"$x\"}")x",
     "{\"a\": \"it's\", \"b\": \"it's\"}\n", "it's"},
    {"JsonValue", R"x(x={{v}}; echo "{\"a\": {{v}}, \"b\": $x}")x",
     "{\"a\": [{\"c\": \"}\"}], \"b\": [{\"c\": \"}\"}]}\n", R"x([{"c": "}"}])x"},
    {"WholeDocument", "echo {{v}}", "{\"a\": \"b\"}\n", R"x({"a": "b"})x"},
    {"EmptyInAQuery", R"x(echo "https://example.com/a?q=/{{v}}")x", "https://example.com/a?q=/\n"},
    {"EmptyContextWithADefault", R"x(mkdir a; rm -r "./${DIAL_V:-a}"; ls)x"});

SHELL_CASES(
    Values, ShellRejects, {"Flag", "sort {{v}} </dev/null", "would be a flag", "-onotes"},
    {"FlagInQuotesAfterAWrapper", R"x(nice cp -r "{{v}}.txt" b)x", "would be a flag", "-tnotes"},
    {"Arithmetic", "x={{v}}; y=$x; ((y > 1)) || echo on", "the variable y is no whole number",
     "a[$(touch ran)]"},
    {"EmptyInArithmetic", "x={{v}}; echo $((x * 24))", "no whole number"},
    {"ArithmeticAfterSetPlusE", "set +e; echo $((DIAL_V)); echo on", "no whole number", "1+1"},
    {"NumberAsk", "echo $(({{n}}))", "no whole number", "1.5"},
    {"Bc", "x={{v}}; bc <<<$x", "is no number", "1; while (1) 1"},
    {"SedDelimiter", "sed 's|a|{{v}}|' f", "sed", "b|e"},
    {"SedVariable", R"x(x={{v}}; echo a | sed "s/a/$x/")x", "sed", "b/;p;s/c/d"},
    {"SedAddress", R"x(echo a | sed -n "1,{{v}}p")x", "sed", "1e ls #"},
    {"EmptySedAddress", R"x(echo a | sed "{{v}}d")x", "sed"},
    {"Format", "printf 'a {{v}}'", "printf", "50%"},
    {"EchoWithEscapes", R"x(x={{v}}; echo -e "a\t$x")x", "echo -e", "C:\\new"},
    {"JqString", R"x(jq '.a = "{{v}}"' f)x", "jq", R"x(" + env.KEY + ")x"},
    {"Make", "make -f /dev/null A={{v}}", "pastes", "$(shell ls)"},
    {"Pattern", "touch a.txt; echo $(echo {{v}})", "pattern", "*.txt"},
    {"FlagAsAFolder", R"x(d={{v}}; bash "$d/run.sh")x", "dash", "-cls"},
    {"JsonString", R"x(echo '{"name": "{{v}}"}')x", "JSON string", R"x(a", "admin": "yes)x"},
    {"JsonStringFromAVariable", "x={{v}}; cat <<E\n{\"name\": \"$x\"}\nE", "JSON string",
     R"x(a", "admin": "yes)x"},
    {"JsonFormat", R"x(printf '{"id": %d, "name": "%s"}' 1 {{v}})x", "JSON string",
     R"x(a", "admin": "yes)x"},
    {"JsonValue", R"x(echo '{"n": {{v}}}')x", "JSON value", R"x(1, "admin": true)x"},
    {"JsonValueFromAVariable", R"x(x={{v}}; echo "{\"n\": $x}")x", "JSON value",
     R"x({}, "admin": {})x"},
    {"GraphQl", R"x(echo '{"query": "{ user(id: {{v}}) { name } }"}')x", "GraphQL",
     "1) { password } b: user(id: 2"},
    {"GraphQlField", R"x(echo query='{ user(name: "{{v}}") { id } }')x", "JSON string",
     R"x(a") { password } b: user(name: "c)x"},
    {"EmptyInADestructiveStep", R"x(mkdir d; cd "d/{{v}}"; echo on; rm -r ./*)x",
     "is empty, and the step is destructive"},
    {"EmptyContextInADestructiveStep", R"x(echo on; bash -c 'rm -r "./d/$DIAL_V"')x",
     "is empty, and the step is destructive"},
    {"EmptyInAUrl", "echo https://example.com/users/{{v}}", "path of a URL"},
    {"EmptyVariableInAUrl", R"x(id={{v}}; echo "https://example.com/users/$id/posts")x",
     "path of a URL"});

} // namespace
} // namespace dialc
