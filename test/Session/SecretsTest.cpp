#include "Session/Secrets.h"
#include "Session/Context.h"
#include "Session/StepResult.h"
#include "Support/Property.h"

namespace dialc {
namespace {

TEST(Secrets, AStreamIsMaskedTheSameHoweverItIsCut) {
  const std::vector<std::string> values = {"abababab", "ababababcc", "ccabcabca", "x\ny\"abab"};
  Secrets secrets;
  for (const std::string &value : values)
    secrets.add("K", value);
  EXPECT_TRUE(holds([&](Random &random) {
    std::string text = values[below(random, values.size())];
    for (int count = 0; count < 8; ++count)
      text += values[below(random, values.size())].substr(0, below(random, 12));
    std::string pending;
    std::string shown;
    for (size_t at = 0, size = 0; at < text.size(); at += size) {
      size = 1 + below(random, 6);
      pending += text.substr(at, size);
      shown += secrets.takeMasked(pending);
    }
    shown += secrets.mask(pending);
    bool leaks = llvm::any_of(values, [&](StringRef value) { return shown.contains(value); });
    return !leaks && shown == secrets.mask(text) ? "" : text;
  }));
}

TEST(Secrets, WrappedBase64IsHeldBackButAnOrdinaryLineIsNot) {
  Secrets secrets;
  secrets.add("K", "open sesame!");
  std::string pending = "a tab\n";
  EXPECT_EQ(secrets.takeMasked(pending), "a tab\n");
  pending = "x b3BlbiBz\r\n";
  EXPECT_EQ(secrets.takeMasked(pending), "x ");
  pending += "ZXNhbWUh.\n";
  EXPECT_EQ(secrets.takeMasked(pending), "[masked K].\n");
}

TEST(Secrets, MaskedJsonIsStillJson) {
  Secrets secrets;
  secrets.add("a \"PIN\"", "12345678");
  EXPECT_EQ(secrets.maskJson(R"({"a":"x12345678"})"), R"({"a":"x[masked aPIN]"})");
  EXPECT_EQ(secrets.maskJson("[12345678]"), R"("[[masked aPIN]]")");
}

TEST(CappedText, IsCutBetweenCharactersAndCountsWhatIsCut) {
  for (size_t offset = 0; offset < 4; ++offset) {
    std::string text(offset, 'x');
    while (text.size() < 3 * CappedText::capacity)
      text += "\U0001F30A";
    CappedText kept;
    for (size_t at = 0; at < text.size(); at += 65'521)
      kept.append(StringRef(text).substr(at, 65'521));
    for (size_t limit : {size_t{0}, size_t{10}, CappedText::capacity}) {
      auto [head, tail, cut] = kept.ends(limit);
      EXPECT_TRUE(isUtf8(head) && isUtf8(tail));
      EXPECT_TRUE(startsWith(text, head) && endsWith(text, tail));
      EXPECT_LE(head.size() + tail.size(), limit);
      EXPECT_EQ(head.size() + cut + tail.size(), text.size());
    }
  }
}

} // namespace
} // namespace dialc
