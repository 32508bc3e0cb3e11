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

TEST(Words, OtherLanguagesHaveANoAndAFailure) {
  expectClass(WordClass::Refusal, {"nein", "pedido:cancelado", "注文:取消"});
  expectClass(WordClass::Failure, {"kopie:fehlgeschlagen", "envoi:échec", "処理:失敗", "job:err"});
}

TEST(Words, AContraryWordIsWeak) {
  expectClass(WordClass::Contrary, {"api:down", "mergeBlocked", "not-merged", "no-changes",
                                    "order:not-cancelled", "not-sent:mail"});
  expectClass(WordClass::Failure, {"error:missing"});
  expectClass(WordClass::Unlisted, {"lint:no-errors", "tests:not-failed", "invoiceNo.given"});
}

TEST(Words, SomeMeanAnotherThingOnACommand) {
  EXPECT_EQ(classOfName("card:denied", {}, Speaker::Command), WordClass::Contrary);
  EXPECT_EQ(classOfName("token:expired", {}, Speaker::Command), WordClass::Failure);
  EXPECT_EQ(classOfName("token:expired", {}, Speaker::Person), WordClass::Timeout);
}

TEST(Words, AStemIsTheWordsBeforeTheLast) {
  EXPECT_TRUE(shareStem("job.built", "job.botched"));
  EXPECT_TRUE(shareStem("db:backed-up", "db:lost"));
  EXPECT_TRUE(shareStem("mailSent", "mail_bounced"));
  EXPECT_FALSE(shareStem("title", "body"));
  EXPECT_FALSE(shareStem("lint:done", "errors:none"));
}

TEST(Words, ANegativePrefixDecidesWhenTheLastWordIsUnlisted) {
  expectClass(WordClass::Failure, {"error:db"});
  expectClass(WordClass::Refusal, {"cancel:order"});
  expectClass(WordClass::Timeout, {"timeout:a:b"});
}

} // namespace
} // namespace dialc
