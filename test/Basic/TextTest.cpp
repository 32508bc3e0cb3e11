// The scanners that take eight bytes at a time, against plain loops.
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
