#include "IR/Words.h"
#include "Support/Property.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// How a question reads each of the names, where its place has no say.
void expectReading(WordClass expected, Basis basis, ArrayRef<std::string> names) {
  for (const std::string &name : names) {
    Compilation compilation =
        compileText("<dial><dial-suggest yield=\"first " + name + " third\"/></dial>");
    const Yield &yield = compilation.graphs.front().graph.yields[1];
    EXPECT_EQ(yield.wordClass, expected) << name;
    EXPECT_EQ(yield.basis, basis) << name;
    EXPECT_EQ(yield.isGuess, basis == Basis::FirstWord) << name;
  }
}

TEST(Words, EndAtPunctuationAndHumps) {
  EXPECT_EQ(llvm::join(wordsOf("--getHTTPError_2fa:prêtOK!"), " "), "get HTTP Error 2fa prêt OK");
  EXPECT_TRUE(wordsOf("::").empty());
}

TEST(Words, TheLastWordDecides) {
  expectReading(WordClass::Approval, Basis::LastWord,
                {"yes", "delete:confirmed", "userApproved", "GO_PROCEED", "cancel:confirmed"});
  expectReading(
      WordClass::Done, Basis::LastWord,
      {"op:done", "dir-ready", "error:resolved", "do-not-disturb:done", "knot:done", "done!"});
  expectReading(WordClass::Refusal, Basis::LastWord,
                {"no", "order:cancelled", "confirm:no", "Q.Declined", "no-thanks"});
  expectReading(WordClass::Failure, Basis::LastWord, {"buildFailed", "HTTPError", "db:invalid"});
  expectReading(WordClass::Timeout, Basis::LastWord, {"q:timeout", "timed-out", "askTimedOut"});
  expectReading(
      WordClass::Unlisted, Basis::Default,
      {"deploy", "piano", "logged-out", "done2", "prêt", ":", "confirm:deploy", "invoiceNo.given"});
}

TEST(Words, ANegationReversesTheLastWord) {
  expectReading(
      WordClass::Failure, Basis::LastWord,
      {"not:confirmed", "file:not-found", "notReady", "NOT::ok", "user:not-yet-approved"});
  expectReading(WordClass::Done, Basis::LastWord, {"lint:no-errors", "tests:not-failed"});
}

TEST(Words, OtherLanguagesHaveANoAndAFailure) {
  expectReading(WordClass::Refusal, Basis::LastWord, {"nein", "pedido:cancelado", "注文:取消"});
  expectReading(WordClass::Failure, Basis::LastWord,
                {"kopie:fehlgeschlagen", "envoi:échec", "処理:失敗", "job:err"});
}

TEST(Words, AContraryWordDecidesNothingAlone) {
  expectReading(WordClass::Contrary, Basis::Default,
                {"api:down", "mergeBlocked", "not-merged", "no-changes", "order:not-cancelled"});
}

TEST(Words, ANegativeFirstWordIsAGuess) {
  expectReading(WordClass::Failure, Basis::FirstWord,
                {"error:db", "error:missing", "failedToSend"});
  expectReading(WordClass::Refusal, Basis::FirstWord, {"cancel:order", "declined-by-user"});
  expectReading(WordClass::Timeout, Basis::FirstWord, {"timeout:a:b"});
}

TEST(Words, AStemIsTheWordsBeforeTheLast) {
  EXPECT_TRUE(shareStem("job.built", "job.botched"));
  EXPECT_TRUE(shareStem("db:backed-up", "db:lost"));
  EXPECT_TRUE(shareStem("mailSent", "mail_bounced"));
  EXPECT_FALSE(shareStem("title", "body"));
  EXPECT_FALSE(shareStem("lint:done", "errors:none"));
}

TEST(Words, OppositesAreListedOrNegated) {
  EXPECT_TRUE(areOpposites("oven:Cold", "oven:hot"));
  EXPECT_TRUE(areOpposites("high-tide", "low-tide"));
  EXPECT_TRUE(areOpposites("legal", "illegal"));
  EXPECT_TRUE(areOpposites("errors-found", "no-errors"));
  EXPECT_FALSE(areOpposites("title", "subtitle"));
  EXPECT_FALSE(areOpposites("a:done", "b:done"));
}

} // namespace
} // namespace dialc
