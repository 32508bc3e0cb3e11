// Holds the parser to `bash -O extglob -n`.
#include "Commands/Shell/Parse/Quoting.h"
#include "Commands/Shell/Parse/Tree.h"
#include "Support/Bash.h"
#include "Support/Property.h"

#include "llvm/Support/MemoryBuffer.h"

namespace dialc {
namespace {

/// bash reports a fault in `[[ … ]]` and still exits 0, and only warns of an endless heredoc.
bool accepts(const Bash &bash, StringRef text) {
  BashResult result = bash.parse(text);
  return result.status == 0 && result.errors.empty();
}

std::vector<std::string> scriptsIn(ArrayRef<const char *> folders, bool needsShebang) {
  constexpr size_t maxBytes = 100'000;
  std::vector<std::string> scripts;
  std::error_code error;
  for (const char *folder : folders)
    for (const auto &entry : std::filesystem::directory_iterator(folder, error)) {
      if (entry.is_symlink(error) || !entry.is_regular_file(error) ||
          entry.file_size(error) > maxBytes)
        continue;
      auto file = llvm::MemoryBuffer::getFile(entry.path().string());
      StringRef text = file ? (*file)->getBuffer() : "";
      StringRef line = text.split('\n').first;
      if (!needsShebang ||
          (startsWith(line, "#!") && (line.contains("bash") || line.contains("/sh"))))
        scripts.push_back(text.str());
    }
  llvm::sort(scripts);
  return scripts;
}

TEST(ShellParser, AcceptsAndGuardsTheScriptsOfThisMachine) {
  Bash bash;
  size_t count = 0;
  for (const std::string &script :
       scriptsIn({"/usr/bin", "/usr/sbin", "/usr/lib/git-core", DIALC_ROOT "/tools"}, true)) {
    if (!accepts(bash, script))
      continue;
    ++count;
    Expected<BoundCommand> bound = bindCommand(Env::Shell, script, {}, {});
    if (bound)
      EXPECT_EQ(bash.parse(bound->text).errors, "") << script.substr(0, 300);
    else
      ADD_FAILURE() << llvm::toString(bound.takeError()) << "\n" << script.substr(0, 300);
  }
  EXPECT_GT(count, 20U);
}

std::string mutate(Random &random, std::string text) {
  static constexpr StringRef tokens[] = {
      " ",   "\n", ";", "&",  "|",    "&&",     "(",      ")",    "((",    "))",  "{ ", " }", "$(",
      "${",  "}",  "'", "\"", "`",    "\\",     "\\\n",   "#",    "<",     ">",   "[",  "]",  " ]]",
      "[[ ", "! ", "=", "$",  " fi ", " then ", " done ", " in ", "time ", "a=(", ";;"};
  for (size_t edits = 1 + below(random, 2); edits > 0; --edits) {
    size_t at = below(random, text.size());
    if (below(random, 3) == 0)
      text.erase(at, 1 + below(random, 3));
    else
      text.insert(at, tokens[below(random, std::size(tokens))]);
  }
  return text;
}

TEST(ShellParser, AgreesWithBashOnMutations) {
  Bash bash;
  std::vector<std::string> seeds = scriptsIn({DIALC_ROOT "/test/Fuzz/Inputs/Shell"}, false);
  size_t valid = 0;
  size_t invalid = 0;
  size_t missed = 0;
  EXPECT_TRUE(holds([&](Random &random) -> std::string {
    std::string text = mutate(random, seeds[below(random, seeds.size())]);
    ShellScript script(text);
    if (!accepts(bash, text)) {
      ++invalid;
      missed += script.fault ? 0 : 1;
      return "";
    }
    ++valid;
    // bash is silent about some faults in `[[ … ]]`, but reads no further.
    if (script.fault && !accepts(bash, text + "\n)"))
      return script.fault->message + "\n" + text;
    return judgeShell(text);
  }));
  EXPECT_GT(valid, invalid / 4);
  EXPECT_GT(invalid, valid / 4);
  EXPECT_LE(missed, invalid / 25);
}

TEST(ShellParser, RefusesWhatNestsTooDeeply) {
  for (StringRef opener : {"$(", "( ", "((", "$((", "\"${a:-", "{ ", "[[ ( ", "if ", "<(", "a=(<(",
                           "!(", "$[", "coproc $("}) {
    std::string text;
    for (size_t level = 0; level < 100'000; ++level)
      text += opener;
    EXPECT_TRUE(ShellScript(text).fault) << opener.str();
  }
  auto nested = [](size_t depth) {
    std::string text = "a";
    for (size_t level = 1; level < depth; ++level)
      text = "{ " + text + "; }";
    return ShellScript(text).fault.has_value();
  };
  EXPECT_FALSE(nested(maxShellDepth));
  EXPECT_TRUE(nested(maxShellDepth + 1));
}

TEST(ShellWords, GivesTheWordsOfOnePlainCommand) {
  StringRef text = "curl -H \"A: $KEY\" \\\n 'x {{v}}'$'\\x41\\n' ''";
  std::vector<Slot> slots = markedSlots(text);
  auto words = plainWords(text, slots);
  ASSERT_TRUE(words && words->size() == 5);
  EXPECT_EQ((*words)[2].pieces.at(1).kind, WordPiece::Kind::Variable);
  EXPECT_EQ((*words)[3].pieces.at(1).kind, WordPiece::Kind::Slot);
  EXPECT_EQ((*words)[3].text, "x {{v}}A\n");
  EXPECT_EQ((*words)[4].text, "");
  for (StringRef other :
       {"a | b", "a > b", "a $(b)", "a; b", "a &", "x=1 a", "a 'b", "! a", "a ${b:-c}"})
    EXPECT_FALSE(plainWords(other)) << other.str();
}

} // namespace
} // namespace dialc
