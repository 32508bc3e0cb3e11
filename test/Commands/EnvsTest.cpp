// Holds the SQL, Python and HTTP readers to their oracles, on texts made of their own tokens.
#include "Commands/Command.h"
#include "Support/Property.h"

namespace dialc {
namespace {

void holdOnMixtures(Env env, StringRef start, ArrayRef<StringRef> pieces,
                    std::string (*judge)(StringRef)) {
  size_t cases = 0, accepted = 0;
  EXPECT_TRUE(holds([&](Random &random) {
    std::string fault;
    for (int round = 0; round < 50 && fault.empty(); ++round, ++cases) {
      std::string text = start.str();
      for (size_t count = below(random, 12); count > 0; --count)
        text += below(random, 5) == 0 ? "{{v}}" : pieces[below(random, pieces.size())];
      accepted += inspectCommand(env, text, {}).faults.empty() ? 1 : 0;
      if (fault = judge(text); !fault.empty())
        fault += " in: " + text;
    }
    return fault;
  }));
  EXPECT_GT(accepted * 10, cases);
}

TEST(Envs, Sql) {
  holdOnMixtures(Env::Sql, "SELECT ", {"'",      "\"", "E'", "\\", "$$", "--",  "\n",
                                       "/*",     "*/", "(",  ")",  "[",  "]",   ";",
                                       " ",      " ",  "a",  ":",  ",",  "DO ", "EXPLAIN ANALYZE ",
                                       "DELETE "},
                 judgeSqlStep);
}

TEST(Envs, Python) {
  holdOnMixtures(Env::Python, "a = ", {"'", "\"", "'''", "f'", "rb\"", "\\",         "{",
                                       "}", ":",  "#",   "\n", "(",    ")",          "[",
                                       "]", ",",  " ",   "a",  "=",    "os.system(", "run(["},
                 judgePythonStep);
}

TEST(Envs, Http) {
  const StringRef pieces[] = {"/", "?",  "\n", "\n\n", "\nA: ", "$B", " ", "{",    "}",   "[",
                              "]", "\"", "'",  "\\",   ":",     "a",  "=", " -H ", " -d "};
  for (StringRef start : {"POST http://h/", "curl http://h/"})
    holdOnMixtures(Env::Http, start, pieces, judgeHttpStep);
}

} // namespace
} // namespace dialc
