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

TEST(ShellBinding, AValueMustFitInAVariable) {
  auto says = [](StringRef message, StringRef words) { return message.contains(words); };
  EXPECT_PRED2(says, refusal("echo {{v}}", StringRef("a\0b", 3)), "NUL");
  EXPECT_PRED2(says, refusal("echo {{v}}", std::string(131'072, 'a')), "128 KiB");
  EXPECT_EQ(
      Bash().run(llvm::cantFail(bindAll("x={{v}}; echo ${#x}", std::string(131'000, 'a')))).output,
      "131000\n");
}

} // namespace
} // namespace dialc
