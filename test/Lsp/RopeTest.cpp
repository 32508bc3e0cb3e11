#include "Lsp/Rope.h"

#include <gtest/gtest.h>

namespace dialc::lsp {
namespace {

/// `breakOdds` decides how long the lines are: from a few characters to many pieces of a rope.
std::string randomText(std::mt19937 &random, size_t length, size_t breakOdds) {
  static constexpr const char *characters[] = {"a", "é", "東", "😀"};
  static constexpr const char *breaks[] = {"\r", "\n", "\r\n"};
  std::string text;
  while (length-- > 0)
    text += random() % breakOdds == 0 ? breaks[random() % 3] : characters[random() % 4];
  return text;
}

TEST(Rope, TakesEditsAsAFlatStringDoes) {
  std::mt19937 random(1);
  for (auto encoding : {PositionEncoding::Utf8, PositionEncoding::Utf16, PositionEncoding::Utf32})
    for (size_t breakOdds : {1, 3, 500}) {
      Rope rope(encoding);
      std::string flat;
      for (int round = 0; round < 1000; ++round) {
        // Some positions lie past the end of a line or of the text, and some inside a character.
        uint32_t lines = Locator(flat).locate(flat.size()).line;
        TextPosition start{uint32_t(random() % (lines + 1)), uint32_t(random() % (3 * breakOdds))};
        TextPosition end{start.line + uint32_t(random() % 10 == 0 ? random() % 200 : 0),
                         start.character + uint32_t(random() % 4)};
        std::string text = randomText(random, round % 200 == 0 ? 1500 : random() % 3, breakOdds);
        size_t from = offsetOf(flat, start, encoding);
        flat.replace(from, offsetOf(flat, end, encoding) - from, text);
        rope.replace(start, end, text);
        ASSERT_EQ(rope.text(), flat) << "round " << round << ", odds " << breakOdds;
      }
    }
}

TEST(Rope, AnLfJoinsTheCrInFrontOfItAtAnyPlace) {
  constexpr uint32_t lines = 600;
  for (uint32_t line = 1; line + 1 < lines; ++line) {
    Rope rope(PositionEncoding::Utf16);
    rope.replace({}, {}, std::string(lines, '\r'));
    rope.replace({line, 9}, {line, 9}, "\n");
    rope.replace({lines - 1, 0}, {lines - 1, 0}, "x");
    ASSERT_EQ(rope.text().find('x'), lines) << line;
  }
}

} // namespace
} // namespace dialc::lsp
