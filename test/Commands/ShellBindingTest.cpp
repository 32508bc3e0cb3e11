// A value arrives as exactly its bytes wherever it stands, or is refused.
#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Support/Bash.h"
#include "Support/Property.h"

namespace dialc {
namespace {

struct Position {
  StringRef script;
  /// What it prints, with @ for the value.
  StringRef output;
};

constexpr Position positions[] = {
    {"printf '<%s>' {{v}}", "<@>"},
    {"printf '<%s>' a{{v}}b{{v}} \\{{v}} \\${{v}}", "<a@b@><@><$@>"},
    {R"x(printf '<%s>' "a {{v}} \{{v}} \${{v}} \\{{v}}")x", R"x(<a @ \@ $@ \@>)x"},
    {R"x(printf '<%s>' '{{v}} $HOME \{{v}}')x", R"x(<@ $HOME \@>)x"},
    {R"x(printf '<%s>' $'\t{{v}}\'\{{v}}\n')x", "<\t@'\\@\n>"},
    {"x=a; printf '<%s>' $x{{v}} \"$x{{v}}\" {a,{{v}}}", "<a@><a@><a><@>"},
    {"cat <<END\n{{v}}\n'{{v}}' \"{{v}}\" \\{{v}} \\$\nEND", "@\n'@' \"@\" \\@ $\n"},
    {"cat <<'END'\n{{v}}\n$HOME `a` \\ \\{{v}} $ {{v}} \\\nEND\necho z",
     "@\n$HOME `a` \\ \\@ $ @ \\\nz\n"},
    {"cat <<-\"A B\"\n\t{{v}}\n\tDIALC_END0\n\tA B", "@\nDIALC_END0\n"},
    {"cat <<A | cat - /dev/fd/3 3<<\\B\n{{v}}\nA\n$1{{v}}\nB", "@\n$1@\n"},
    {"x=$(cat <<'END'\n{{v}}) it's.\nEND\n); printf %s \"$x\"", "@) it's."},
    {"x=$(cat <<'END' | cat && echo b\n{{v}}.\nEND\n); printf %s \"$x\"", "@.\nb"},
    {"cat <<<{{v}}", "@\n"},
    {R"x(printf %s "$(printf '%s.' {{v}} "{{v}}" '{{v}}')")x", "@.@.@."},
    {R"x(printf %s "`printf '%s.' {{v}} "{{v}}" '{{v}}'`")x", "@.@.@."},
    {"cat <<END\n$(printf '%s.' {{v}} '{{v}}') ${u:-{{v}}}\nEND", "@.@. @\n"},
    {"cat <(printf %s {{v}})", "@"},
    {R"x(printf '<%s>' ${u:-{{v}}} "${u:-{{v}}}" "${u:-"{{v}}"}" ${u:-'{{v}}'} "${u:-'{{v}}'}")x",
     "<@><@><@><@><'@'>"},
    {R"x(x={{v}}.z; printf '<%s>' "${x#{{v}}}" "${x#'{{v}}'}" "${x/%.z/{{v}}}")x", "<.z><.z><@@>"},
    {"case other in {{v}}) echo no;; esac; case {{v}} in a.b|{{v}}) echo yes; esac", "yes\n"},
    {"[[ other == {{v}} || other =~ ^{{v}}$ ]] || [[ {{v}} != @({{v}}) ]] || echo yes", "yes\n"},
    {R"x(a=(x {{v}}); for i in "${a[@]}" {{v}}; do printf '<%s>' "$i"; done)x", "<x><@><@>"},
    {R"x(f() { local a={{v}} b=$(printf %s. {{v}}); printf '<%s>' "$a" "$b"; }; f)x", "<@><@.>"},
    {R"x(x={{v}} bash -c 'printf "<%s>" "$x" "$1"' _ {{v}})x", "<@><@>"},
    {R"x(bash -c "printf '<%s>' $(printf %q {{v}})")x", "<@>"},
    {"IFS=a; printf '<%s>' {{v}} | cat # {{v}}", "<@>"},
};

std::string awkwardValue(Random &random) {
  static constexpr StringRef pieces[] = {"'",
                                         "\"",
                                         "\\",
                                         "\n",
                                         "\t",
                                         " ",
                                         "  ",
                                         "$(touch ran)",
                                         "`touch ran`",
                                         "; touch ran",
                                         "$HOME",
                                         "${u}",
                                         "*",
                                         "?",
                                         "[a-z]",
                                         "~",
                                         "{a,b}",
                                         "-n",
                                         "--",
                                         "\nEND\n",
                                         "\nDIALC_END0\n",
                                         "é",
                                         "日本語",
                                         "🙂",
                                         "&",
                                         "|",
                                         "#",
                                         "!",
                                         ")",
                                         "}",
                                         "%s",
                                         "\r",
                                         "a[$(touch ran)]",
                                         "{{v}}",
                                         "a"};
  std::string value;
  for (size_t count = below(random, 5); count > 0; --count)
    value += pieces[below(random, std::size(pieces))];
  return value;
}

Expected<BoundCommand> bindAll(StringRef script, StringRef value) {
  std::vector<Slot> slots = markedSlots(script);
  return bindCommand(Env::Shell, script, slots,
                     std::vector<std::string>(slots.size(), jsonString(value)));
}

std::string refusal(StringRef script, StringRef value) {
  return llvm::toString(bindAll(script, value).takeError());
}

TEST(ShellBinding, AValueArrivesAsItsBytes) {
  Bash bash;
  std::set<StringRef> reached;
  EXPECT_TRUE(holds([&](Random &random) -> std::string {
    const Position &position = positions[below(random, std::size(positions))];
    reached.insert(position.script);
    std::string value = awkwardValue(random);
    Expected<BoundCommand> bound = bindAll(position.script, value);
    if (!bound)
      return position.script.str() + ": " + llvm::toString(bound.takeError());
    BashResult result = bash.run(*bound);
    if (result.status == 0 && result.output == replaceAll(position.output, "@", value) &&
        std::filesystem::is_empty(bash.workingFolder()))
      return "";
    return position.script.str() + "\nwith " + jsonString(value) + " printed " +
           jsonString(result.output) + result.errors;
  }));
  EXPECT_EQ(reached.size(), std::size(positions));
}

TEST(ShellBinding, ANumberTakesPartInArithmetic) {
  BashResult result = Bash().run(llvm::cantFail(bindAll(
      "a=(p q r s); x={{v}}; echo $(({{n}} + 1)) ${a[{{n}}]} $((x * 2)); [[ {{n}} -gt 1 ]]", "2")));
  EXPECT_EQ(result.output, "3 r 4\n");
  EXPECT_EQ(result.status, 0);
}

TEST(ShellBinding, AValueThatCannotArriveIsRefused) {
  auto says = [](StringRef message, StringRef words) { return message.contains(words); };
  EXPECT_PRED2(says, refusal("echo {{v}}", StringRef("a\0b", 3)), "NUL");
  EXPECT_PRED2(says, refusal("echo {{v}}", std::string(131'072, 'a')), "128 KiB");
  EXPECT_PRED2(says, refusal("rm -r ./{{v}}/a", ""), "is empty");
  EXPECT_PRED2(says, refusal("x={{v}}; y=$x; ((y > 1))", "a[$(touch ran)]"), "no whole number");
  EXPECT_PRED2(says, refusal("x={{v}}; bc <<<$x", "1; while (1) 1"), "no number");
  EXPECT_EQ(refusal("x={{v}}; bc <<<$x", "-1.5"), "");
  EXPECT_PRED2(says, refusal("sed 's|a|{{v}}|' f", "b|e"), "sed");
  EXPECT_PRED2(says, refusal("printf 'a {{v}}'", "5%"), "printf");
  EXPECT_PRED2(says, refusal("echo -e 'a\\t{{v}}'", "C:\\new"), "echo -e");
  EXPECT_PRED2(says, refusal("jq '.a = \"{{v}}\"' f", "\" + env.KEY + \""), "jq");
  EXPECT_EQ(refusal("sed 's|a|{{v}}|' f", "b/c d"), "");
  EXPECT_EQ(
      Bash().run(llvm::cantFail(bindAll("x={{v}}; echo ${#x}", std::string(131'000, 'a')))).output,
      "131000\n");
}

size_t countUnsafe(StringRef script) {
  CommandFacts facts = inspectCommand(Env::Shell, script, markedSlots(script));
  EXPECT_TRUE(facts.faults.empty()) << script.str();
  return facts.unsafeSlots.size();
}

TEST(ShellBinding, AValueThatWouldBeCodeIsUnsafe) {
  for (StringRef script : {"{{v}} a",
                           "./{{v}}",
                           "sudo -iu app {{v}}",
                           "env A=1 {{v}}",
                           "ls | xargs -n1 {{v}}",
                           "find . -exec {{v}} {} +",
                           "timeout 5 {{v}}",
                           "x={{v}}; $x",
                           "$(echo {{v}})",
                           "eval echo {{v}}",
                           "trap 'echo {{v}}' EXIT",
                           "source {{v}}",
                           "python3 {{v}}",
                           "bash -euo pipefail -c 'echo {{v}}'",
                           "bash -ce 'echo {{v}}'",
                           "su - app -c 'echo {{v}}'",
                           "ssh -p 22 host ls {{v}}",
                           "python3.11 -c 'print(\"{{v}}\")'",
                           "node -e 'f({{v}})'",
                           "perl -pe 's/a/{{v}}/'",
                           "psql app -tAc 'select {{v}}'",
                           "mysql --execute='select {{v}}'",
                           "sqlite3 a.db 'select {{v}}'",
                           "awk -F, '$1 == \"{{v}}\"'",
                           "sed {{v}} f",
                           "jq --arg a b '.a = \"\\\"\" | .{{v}}' f",
                           "yq e -i '.a = {{v}}' f",
                           "python3 manage.py shell -c 'print(\"{{v}}\")'",
                           "bin/rails runner 'puts \"{{v}}\"'",
                           "git submodule foreach 'ls {{v}}'",
                           "git rebase -x 'ls {{v}}' main",
                           "tmux new -d -s a 'ls {{v}}'",
                           "python3 - <<'E'\n{{v}}\nE",
                           "psql <<E\n{{v}}\nE",
                           "ssh host <<E\n{{v}}\nE",
                           "ssh host 'bash -s' <<E\n{{v}}\nE",
                           "bash <<<{{v}}",
                           "echo ls {{v}} | at now + 1 hour",
                           "batch <<E\nls {{v}}\nE",
                           "echo '{{v}} * 2' | bc -l",
                           "dc -e '{{v}} p'",
                           "(crontab -l; echo '0 1 * * * ls {{v}}') | crontab -",
                           "ed f <<<{{v}}",
                           "sftp host <<E\nput {{v}}\nE",
                           "gnuplot -e 'plot {{v}}'",
                           "script -c 'ls {{v}}' log",
                           "echo {{v}} | sudo sh",
                           "cat <<E | docker exec -i db psql\n{{v}}\nE",
                           "docker run --rm image sh -c 'ls {{v}}'",
                           "kubectl exec pod -- sh -c 'ls {{v}}'",
                           "x={{v}}; ssh host \"ls $x\"",
                           "echo $(({{v}}))",
                           "(({{v}} > 1))",
                           "echo $[{{v}}]",
                           "let x={{v}}",
                           "a[{{v}}]=1",
                           "a=([{{v}}]=1)",
                           "echo ${a[{{v}}]}",
                           "echo ${x:{{v}}}",
                           "[[ {{v}} -gt 1 ]]",
                           "[[ 1 -eq \"{{v}}\" ]]",
                           "declare -i x={{v}}",
                           "declare -i x; x={{v}}",
                           "declare -a x={{v}}",
                           "export {{v}}=1",
                           "read {{v}}",
                           "printf -v {{v}} a",
                           "[[ -v {{v}} ]]",
                           "[ -v {{v}} ]",
                           "x={{v}}; echo ${!x}",
                           "echo ${a{{v}}}",
                           "echo >&{{v}}",
                           "cat <<{{v}}\n{{v}}",
                           "echo `echo \\`echo {{v}}\\``",
                           "cat <<E\n$( {{v}}\nE"})
    EXPECT_EQ(countUnsafe(script), 1U) << script.str();
}

TEST(ShellBinding, AValueThatIsDataIsSafe) {
  for (StringRef script : {"sudo -u {{v}} ls {{v}}",
                           "env A={{v}} ls",
                           "A={{v}} ls",
                           "export A={{v}}",
                           "command -v {{v}}",
                           "timeout {{v}} ls",
                           "ssh {{v}} ls",
                           "ssh -i {{v}} me@{{v}} 'cat > f' <<<{{v}}",
                           "bash run.sh {{v}}",
                           "python3 jobs/{{v}}.py {{v}}",
                           "python3 -m venv {{v}}",
                           "python3 - {{v}} <<E\nprint(1)\nE",
                           "echo {{v}} | python3 -c 'print(input())'",
                           "echo {{v}} | python3 -m json.tool",
                           "psql -d {{v}} -v a={{v}} -c 'select 1'",
                           "psql -c 'copy t from stdin' <<<{{v}}",
                           "sqlite3 {{v}} .tables",
                           "jq -r --arg a {{v}} '.b[{{n}}] = \"{{v}}\"' {{v}}",
                           "git rebase {{v}}; git commit -m {{v}}",
                           "tmux new -d -s {{v}} top",
                           "rails generate model {{v}}",
                           "awk -v a={{v}} '{print a}' {{v}}",
                           "docker run --name {{v}} -e A={{v}} {{v}} {{v}}",
                           "docker exec {{v}} ls",
                           "kubectl exec -n {{v}} {{v}} -- ls",
                           "npx create-vite {{v}}",
                           "[ {{v}} -gt 1 ]",
                           "[[ {{v}} == a ]]",
                           "echo $(( $(wc -l < {{v}}) + {{n}} ))",
                           "eval \"$(direnv export {{v}})\"",
                           "x={{v}}; echo $((${#x} + 1))",
                           "read -p {{v}} x",
                           "echo {{v}} | grep a",
                           "echo \"ls $(printf %q {{v}})\" | at {{v}}",
                           "bc <<<'{{n}} / 3'",
                           "x={{v}}; echo \"$x / 3\" | bc",
                           "echo '0 {{n}} * * * ls' | crontab -u {{v}} -",
                           "sftp {{v}} <<<ls",
                           "cat > run.sh <<E\n{{v}}\nE"})
    EXPECT_EQ(countUnsafe(script), 0U) << script.str();
}

} // namespace
} // namespace dialc
