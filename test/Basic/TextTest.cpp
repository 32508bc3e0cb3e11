// The operations on text, and the quick ones against plain loops.
#include "Basic/Text.h"
#include "Basic/JsonWriter.h"
#include "Basic/Locator.h"
#include "Basic/Scan.h"
#include "Support/Property.h"

namespace dialc {
namespace {

TEST(Text, ARunEndsAtEachByteThatIsNotPlainWhereverItStands) {
  for (int byte = 0; byte < 256; ++byte)
    for (char filler : {' ', '!', '#', '~'})
      for (size_t at = 0; at < 19; ++at) {
        std::string text(19, filler);
        text[at] = static_cast<char>(byte);
        bool isPrintable = byte >= ' ' && byte <= '~';
        EXPECT_EQ(skipPrintableAscii(text), isPrintable ? text.size() : at);
        EXPECT_EQ(skipPrintableAscii<'"'>(text), isPrintable && byte != '"' ? text.size() : at);
      }
}

TEST(Text, ASearchFindsEachMatchAtAnySizeAndFromAnyOffset) {
  EXPECT_TRUE(holds([](Random &random) -> std::string {
    // A vector, so that the sanitizer sees a read past its end.
    std::vector<char> bytes(below(random, 2) == 0 ? below(random, 20) : below(random, 200));
    for (char &byte : bytes)
      byte = below(random, 8) == 0 ? '<' : static_cast<char>(below(random, 256));
    StringRef text(bytes.data(), bytes.size());
    for (size_t from = 0; from <= text.size(); ++from) {
      std::vector<size_t> wanted, found;
      for (size_t at = text.find('<', from); at != npos; at = text.find('<', at + 1))
        wanted.push_back(at);
      forEachByte(
          text, from, [](auto byte) { return byte == '<'; },
          [&](size_t at) { found.push_back(at); });
      if (found != wanted ||
          findAnyOf<'<'>(text, from) != (wanted.empty() ? text.size() : wanted[0]))
        return "wrong from " + std::to_string(from) + " of " + printable(text);
    }
    return {};
  }));
}

TEST(Text, NamesThatDifferInAnyOneByteAreNotTheSame) {
  for (size_t size = 0; size < 20; ++size) {
    const std::string name(size, 'a');
    EXPECT_TRUE(isSameName(name, std::string(size, 'a')));
    EXPECT_FALSE(isSameName(name, name + 'a'));
    for (size_t at = 0; at < size; ++at)
      EXPECT_FALSE(isSameName(name, std::string(name).replace(at, 1, "b")));
  }
}

TEST(Text, EscapesFollowTheirFormats) {
  EXPECT_EQ(percentEncode("a b/é~%", "/"), "a%20b/%C3%A9~%25");
  EXPECT_EQ(percentDecode("a%20b/%c3%A9%zz%4"), "a b/é%zz%4");
  EXPECT_EQ(unicodeEscape(U'é'), R"(\u00e9)");
  EXPECT_EQ(unicodeEscape(U'😀', true), R"(\uD83D\uDE00)");
}

TEST(Text, APositionCountsTheLinesAndCharactersBeforeIt) {
  EXPECT_TRUE(holds([](Random &random) -> std::string {
    const std::vector<std::string> pieces = {"a", "\t", "é", "😀", "\n", "\r\n", "\r"};
    std::string text;
    std::vector<std::pair<size_t, Position>> expected = {{0, {}}};
    while (text.size() < 400) {
      size_t index = below(random, 2) == 0 ? 0 : below(random, pieces.size());
      if (index == 4 && text.ends_with('\r'))
        continue;
      text += pieces[index];
      Position last = expected.back().second;
      expected.emplace_back(
          text.size(),
          index >= 4 ? Position{last.line + 1}
                     : Position{last.line, last.column + 1, last.utf16Column + (index == 3 ? 2 : 1),
                                last.byteColumn + uint32_t(pieces[index].size())});
    }
    Locator locator(text);
    for (auto [offset, wanted] : expected)
      if (Position found = locator.locate(offset);
          found.line != wanted.line || found.column != wanted.column ||
          found.utf16Column != wanted.utf16Column || found.byteColumn != wanted.byteColumn ||
          locator.lineOf(offset) != wanted.line)
        return "wrong at " + std::to_string(offset) + " of " + text;
    return {};
  }));
}

} // namespace
} // namespace dialc
