// Two properties of the strict shell, on generated scripts that real bash runs.
#include "Basic/Text.h"
#include "Support/Bash.h"
#include "Support/Turns.h"

#include <gtest/gtest.h>

namespace dialc {
namespace {

/// Each case starts bash twice.
constexpr size_t caseCount = 400;

/// Writes scripts in which `¶` marks each place for a comment.
class ScriptWriter {
public:
  /// With `usesExcuses`, the script may hold what rules 1, 2 and 5 excuse although `bash -e` fails.
  ScriptWriter(Random &random, bool usesExcuses) : random(random), usesExcuses(usesExcuses) {}

  std::string list(size_t depth) {
    std::string text;
    for (size_t count = 1 + below(random, 3); count > 0; --count)
      text +=
          fill(pick({"C", "C", "C", "C | cat", "C && C", "C || C", "! C", "C && C || C", "C |¶ C"}),
               depth) +
          "¶";
    return text;
  }

private:
  StringRef pick(ArrayRef<StringRef> choices) { return choices[below(random, choices.size())]; }

  std::string command(size_t depth) {
    if (usesExcuses && below(random, 4) == 0)
      return pick({"[ -f no ]", "grep a /dev/null", "((n++))", "rc=$?", "x=$(cat no 2>/dev/null)",
                   "{ yes | head -1; }", "set +e"})
          .str();
    // Nothing is printed, so no stage is cut off.
    if (depth == 0 || below(random, 2) == 0)
      return pick({"true", "true", "true", "echo a >>log", "echo b >>log", "false", "(exit 3)"})
          .str();
    return fill(
        pick({"{ L}", "( L)", "if L then L fi", "if L then L else L fi", "for i in 1 2; do L done",
              "for i in 1 2; do C && break¶L done", "case a in a) L esac", "x=$( L)", ": \"$( L)\"",
              "export x=$( L)", "{ f() { L}; f; }", "{ ( L) &¶wait; }"}),
        depth - 1);
  }

  std::string fill(StringRef form, size_t depth) {
    std::string text;
    for (char c : form)
      text += c == 'C' ? command(depth) : (c == 'L' ? list(depth) : std::string(1, c));
    return text;
  }

  Random &random;
  bool usesExcuses;
};

TEST(ShellProperties, ACommentChangesNothing) {
  static constexpr StringRef comments[] = {
      "no export -f needed",   "POSIXLY_CORRECT", "set -e",      "set +e",
      "see PIPESTATUS and $?", "2>/dev/null",     "kill & wait", "it's \"open $(",
      "break; exit 0",         "$DIAL_V | sh"};
  Random random(1);
  Bash bash;
  for (size_t count = 0; count < caseCount; ++count) {
    std::string script = ScriptWriter(random, true).list(2);
    std::string commented = script;
    for (size_t at = commented.find("¶"); at != npos; at = commented.find("¶", at))
      commented.replace(at, StringRef("¶").size(),
                        " # " + comments[below(random, std::size(comments))].str() + "\n");
    BashResult plain = bash.runStep(replaceAll(script, "¶", "\n"));
    ASSERT_NE(plain.status, Bash::refused) << script << plain.errors;
    BashResult result = bash.runStep(commented);
    ASSERT_EQ(std::pair(result.status, result.output), std::pair(plain.status, plain.output))
        << commented;
  }
}

TEST(ShellProperties, WhatFailsUnderBashFailsHere) {
  Random random(1);
  Bash bash;
  size_t failures = 0;
  for (size_t count = 0; count < caseCount; ++count) {
    std::string script = replaceAll(ScriptWriter(random, false).list(2), "¶", "\n");
    if (bash.run({script}).status == 0)
      continue;
    ++failures;
    BashResult result = bash.runStep(script);
    ASSERT_GT(result.status, 0) << script << result.errors;
  }
  EXPECT_GT(failures, caseCount / 4);
}

} // namespace
} // namespace dialc
