#include "IR/Words.h"

#include <gtest/gtest.h>

namespace dialc {
namespace {

void expectClass(WordClass expected, ArrayRef<StringRef> names) {
  for (StringRef name : names)
    EXPECT_EQ(classOfName(name, {}), expected) << name.str();
}

TEST(Words, TheLastWordDecides) {
  expectClass(WordClass::Approval,
              {"yes", "delete:confirmed", "userApproved", "GO_PROCEED", "cancel:confirmed"});
  expectClass(WordClass::Done, {"op:done", "dir-ready", "error:resolved", "do-not-disturb:done",
                                "knot:done", "done!"});
  expectClass(WordClass::Refusal, {"no", "order:cancelled", "confirm:no", "Q.Declined"});
  expectClass(WordClass::Failure, {"buildFailed", "HTTPError", "db:invalid"});
  expectClass(WordClass::Timeout, {"q:timeout", "timed-out", "askTimedOut"});
  expectClass(WordClass::Unlisted,
              {"deploy", "piano", "logged-out", "done2", "prêt", ":", "confirm:deploy"});
}

TEST(Words, NotTurnsAYesIntoAFailure) {
  expectClass(WordClass::Failure,
              {"not:confirmed", "file:not-found", "notReady", "NOT::ok", "user:not-yet-approved"});
}

TEST(Words, ANegativePrefixDecidesWhenTheLastWordIsUnlisted) {
  expectClass(WordClass::Failure, {"error:db"});
  expectClass(WordClass::Refusal, {"cancel:order"});
  expectClass(WordClass::Timeout, {"timeout:a:b"});
}

} // namespace
} // namespace dialc
