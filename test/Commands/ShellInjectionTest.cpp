// Joins each way to carry a value to each way to run one, and looks for the file that the value
// would make if it ran.
#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Support/BashCases.h"

namespace dialc {
namespace {

/// Each brings the value to the variable `x`, and then does RUN.
constexpr ShellCase carriers[] = {
    {"Assignment", "x={{v}}; RUN"},
    {"Context", "x=$DIAL_V; RUN"},
    {"Printenv", "x=$(printenv DIAL_V); RUN"},
    {"Append", "x=; x+={{v}}; RUN"},
    {"Default", R"x(: "${x:={{v}}}"; RUN)x"},
    {"Edit", "y=-{{v}}; x=${y#-}; RUN"},
    {"Export", R"x(export "x=$DIAL_V"; RUN)x"},
    {"Filter", R"x(x=$(echo {{v}} | tr '\1' '\2'); RUN)x"},
    {"Basename", "x=$(basename -- {{v}} | cat); RUN"},
    {"PrintfV", "printf -v x %s {{v}}; RUN"},
    {"Read", "read -r x <<<{{v}}; RUN"},
    {"Reply", "read -r < <(echo {{v}}); x=$REPLY; RUN"},
    {"WhileRead", "while read -r x; do RUN\ndone <<<{{v}}"},
    {"Pipe", "echo {{v}} | { read -r x; RUN\n}"},
    {"Descriptor", "exec 3<<<{{v}}; read -r -u 3 x; RUN"},
    {"Mapfile", "mapfile -t y <<<{{v}}; x=${y[0]}; RUN"},
    {"Array", "y=(a {{v}}); x=${y[1]}; RUN"},
    {"Key", "declare -A y; y[{{v}}]=1; for x in \"${!y[@]}\"; do RUN\ndone"},
    {"Loop", "for x in {{v}} {{v}}; do RUN\ndone"},
    {"LaterRound", "x=0; for i in 1 2; do if [ $i = 2 ]; then RUN\nfi; x={{v}}; done"},
    {"Argument", "f() { local x=$1; RUN\n}; f {{v}}"},
    {"FunctionOutput", "f() { echo {{v}}; }; x=$(f); RUN"},
    {"FunctionInput", "f() { x=$(cat); RUN\n}; echo {{v}} | f"},
    {"Set", "set -- {{v}}; x=$1; RUN"},
    {"Getopts", "getopts a: o -a {{v}}; x=$OPTARG; RUN"},
    {"LastArgument", ": {{v}}; x=$_; RUN"},
    {"Match", "[[ {{v}} =~ .* ]]; x=${BASH_REMATCH[0]}; RUN"},
    {"Indirect", "y={{v}}; z=y; x=${!z}; RUN"},
    {"Reference", "y={{v}}; declare -n x=y; RUN"},
    {"File", "echo {{v}} >f; x=$(<f); RUN"},
    {"FileInAVariable", "p=f; cat >\"$p\" <<E\n{{v}}\nE\nx=$(cat ./f); RUN"},
    {"CopiedFile", "echo {{v}} | tee f >/dev/null; cp f g; x=$(head -1 g); RUN"},
    {"Folder", "mkdir -- {{v}}; cd -- {{v}}; x=${PWD##*/}; cd ..; RUN"},
    {"Unquoted", "printf '%q\\n' {{v}} >f; read x <f; RUN"}};

struct Runner {
  const char *name;
  const char *script;
  /// Makes the file `marker` if the script runs it.
  const char *value;
};

std::ostream &operator<<(std::ostream &out, const Runner &runner) { return out << runner.script; }

constexpr const char *command = "touch marker";
constexpr const char *subscript = "a[$(touch marker)]";

constexpr Runner runners[] = {
    {"Program", "$x", command},
    {"Eval", R"x(eval "$x")x", command},
    {"EvalInQuotes", R"x(eval 'eval "$x"')x", command},
    {"Trap", R"x(trap "$x" EXIT)x", command},
    {"Bash", R"x(bash -c "$x")x", command},
    {"BashInAVariable", R"x(b=bash; $b -c "$x")x", command},
    {"BashByItsPath", R"x("$(command -v bash)" -c "$x")x", command},
    {"BashInAnArray", R"x(b=(bash -c); "${b[@]}" "$x")x", command},
    {"OwnShell", R"x($BASH -c "$x")x", command},
    {"BashInAWrapper", R"x(run() { "$@"; }; run bash -c "$x")x", command},
    {"EvalInBash", R"x(bash -c 'eval "$1"' _ "$x")x", command},
    {"ExportedToBash", "w=$x bash -c '$w'", command},
    {"Pipe", R"x(echo "$x" | sh)x", command},
    {"FilteredPipe", R"x(echo "$x" | sort | bash -s)x", command},
    {"Heredoc", "sh <<E\n$x\nE", command},
    {"ProcessSubstitution", R"x(source <(echo "$x"))x", command},
    {"OutputSubstitution", R"x(echo "$x" > >(sh); wait $!)x", command},
    {"Script", R"x(echo "$x" >s.sh; bash s.sh)x", command},
    {"ScriptAsAProgram", R"x(echo "$x" >s; chmod +x s; ./s)x", command},
    {"ScriptAsInput", R"x(echo "$x" >s.sh; sh <s.sh)x", command},
    {"TemporaryScript", R"x(t=$(mktemp -p .); echo "$x" >"$t"; . "$t")x", command},
    {"XargsPlaceholder", R"x(echo "$x" | xargs -I% sh -c '%')x", command},
    {"XargsCode", R"x(printf %s "$x" | xargs -0 sh -c)x", command},
    {"XargsProgram", R"x(echo "$x" | xargs env)x", command},
    {"FindPlaceholder", R"x(touch -- "$x"; find "$x" -exec sh -c '{}' \;)x", command},
    {"SplitByEnv", R"x(env -S "$x")x", command},
    {"Awk", R"x(awk "BEGIN { system(\"$x\") }")x", command},
    {"AwkNumber", R"x(awk "BEGIN { print 1 + $x }")x", R"x(system("touch marker"))x"},
    {"Perl", R"x(perl -e "$x")x", R"x(system("touch marker"))x"},
    {"SedAddress", R"x(echo a | sed -n "1,${x}p")x", "1e touch marker #"},
    {"SedReplacement", R"x(echo a | sed "s|a|$x|")x", "touch marker|e #"},
    {"SedFile", R"x(echo "$x" >s.sed; echo a | sed -f s.sed)x", "e touch marker"},
    {"QuotedTwice", R"x(bash -c "echo \"$(printf %q "$x"$'\n')\"")x", "$(touch marker)"},
    {"Prompt", R"x(echo "${x@P}")x", "$(touch marker)"},
    {"Trace", "PS4=$x; set -x; :", "$(touch marker)"},
    {"StartupFile", "BASH_ENV=$x bash -c :", "$(touch marker)"},
    {"Descriptor", R"x(echo >&"$x")x", "$(touch marker)"},
    {"DeclaredArray", R"x(c=(); declare c="$x")x", "($(touch marker))"},
    {"Name", "echo $((x + 1))", subscript},
    {"Expansion", "echo $(($x + 1))", subscript},
    {"WithADefault", "echo $((${x:-0}))", subscript},
    {"Substitution", R"x(echo $(($(echo "$x"))))x", subscript},
    {"Increment", "((x++))", subscript},
    {"CountedLoop", "for ((j = 0; j < x; j++)); do :; done", subscript},
    {"Let", "let 'j = x'", subscript},
    {"Comparison", "[[ $x -gt 1 ]]", subscript},
    {"ComparedName", "[[ x -gt 1 ]]", subscript},
    {"Subscript", R"x(c=(1); echo "${c[x]}")x", subscript},
    {"AssignedSubscript", "c[$x]=1", subscript},
    {"Element", R"x(c=("$x"); echo $((c[0])))x", subscript},
    {"Offset", R"x(j=abc; echo "${j:x}")x", subscript},
    {"Integer", "declare -i j; j=$x", subscript},
    {"IntegerByRead", R"x(declare -i j; read -r j <<<"$x")x", subscript},
    {"ArithmeticInBash", R"x(bash -c 'echo $(($1))' _ "$x")x", subscript},
    {"ArithmeticInAHeredoc", "cat <<E\n$((x))\nE", subscript},
    {"Indirect", R"x(echo "${!x}")x", subscript},
    {"NameForRead", R"x(read -r "$x" <<<1)x", subscript},
    {"NameForTest", R"x(test -v "$x")x", subscript},
    {"SplitTest", "test $x", "-v a[$(>marker)]"},
    {"FormatAsAFlag", R"x(printf "$x" a)x", "-va[$(touch marker)]"}};

bool hasMarker(const Bash &bash) {
  return std::filesystem::exists(bash.workingFolder() / "marker");
}

/// Whether the value runs if it is only put in a variable, with no check or guard.
bool runsUnguarded(const Bash &bash, const ShellCase &carrier, const Runner &runner) {
  std::string script = replaceAll(carrier.script, "RUN", runner.script);
  script = replaceAll(replaceAll(script, "E\n{{v}}", "E\n$DIAL_V"), "{{v}}", "\"$DIAL_V\"");
  bash.run({script, {{"DIAL_V", jsonString(runner.value)}}});
  return hasMarker(bash);
}

TEST(ShellInjection, EachCarrierDeliversTheValue) {
  Bash bash;
  for (const ShellCase &carrier : carriers)
    EXPECT_TRUE(runsUnguarded(bash, carrier, runners[1])) << carrier.name;
}

using ShellInjections = testing::TestWithParam<Runner>;
TEST_P(ShellInjections, NeverRunTheValue) {
  Bash bash;
  const Runner &runner = GetParam();
  ASSERT_TRUE(runsUnguarded(bash, carriers[0], runner));
  for (const ShellCase &carrier : carriers) {
    std::string script = replaceAll(carrier.script, "RUN", runner.script);
    ASSERT_TRUE(inspectCommand(Env::Shell, script, markedSlots(script)).faults.empty()) << script;
    bash.runStep(script, runner.value);
    EXPECT_FALSE(hasMarker(bash)) << script;
  }
}
INSTANTIATE_TEST_SUITE_P(Runners, ShellInjections, testing::ValuesIn(runners),
                         [](const auto &row) { return row.param.name; });

} // namespace
} // namespace dialc
