// Runs each oracle on the inputs in Inputs/, which also seed the fuzzers.
#include "Support/Library.h"
#include "Support/Oracles.h"
#include "Support/TestFileOracle.h"

#include "llvm/Support/MemoryBuffer.h"

#include <gtest/gtest.h>

#include <filesystem>

namespace dialc {
namespace {

void replay(const std::string &target, std::string (*judge)(StringRef)) {
  size_t count = 0;
  for (const auto &file :
       std::filesystem::directory_iterator(DIALC_ROOT "/test/Fuzz/Inputs/" + target)) {
    EXPECT_EQ(judge((*llvm::MemoryBuffer::getFile(file.path().string()))->getBuffer()), "")
        << file.path();
    ++count;
  }
  EXPECT_GT(count, 0U);
}

TEST(Fuzz, Calls) { replay("Calls", judgeCalls); }
TEST(Fuzz, SavedTurn) { replay("SavedTurn", judgeSavedTurn); }
TEST(Fuzz, SavedConversation) { replay("SavedConversation", judgeSavedConversation); }
TEST(Fuzz, TestFile) { replay("TestFile", judgeTestFile); }
TEST(Fuzz, Markup) { replay("Markup", judgeMarkup); }
TEST(Fuzz, JsonWuce) { replay("JsonWuce", judgeJsonWuce); }
TEST(Fuzz, HttpStep) { replay("HttpStep", judgeHttpStep); }
TEST(Fuzz, SqlStep) { replay("SqlStep", judgeSqlStep); }
TEST(Fuzz, PythonStep) { replay("PythonStep", judgePythonStep); }
TEST(Fuzz, Shell) { replay("Shell", judgeShell); }
TEST(Fuzz, SessionLog) { replay("SessionLog", judgeSessionLog); }
TEST(Fuzz, StateFile) { replay("StateFile", judgeStateFile); }

} // namespace
} // namespace dialc
