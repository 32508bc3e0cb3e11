#include "Support/Property.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

std::string turnWith(function_ref<std::string()> text, function_ref<std::string()> value) {
  return "Prose & more.\n  <dial version=\"0.1\" actor=\"agent\" session=\"" + value() +
         "\">\n<dial-execute><step env=\"any\" label=\"" + value() + "\">" + text() +
         "</step><step env=\"any\"><!-- c -->" + text() + "<dial-payload type=\"text/plain\">" +
         text() + "</dial-payload></step></dial-execute>" + "<dial-ask>" + text() +
         "<dial-option value=\"" + value() + "\">" + text() + "</dial-option></dial-ask>" +
         "<dial-declare context-key=\"k\">" + text() + "</dial-declare></dial>";
}

/// Many random texts are faulty, so this makes another until one is not.
std::optional<std::string> judgeFirstValid(StringRef name, function_ref<std::string()> make) {
  for (int attempt = 0; attempt < 10; ++attempt) {
    std::string text = make();
    if (std::optional<std::string> fault = judgeFormatting(text, name))
      return fault->empty() ? *fault : text + "\n" + *fault;
  }
  return std::nullopt;
}

TEST(Fmt, KeepsAnyTextAndIsDoneAfterOnePass) {
  EXPECT_TRUE(holds([](Random &random) {
    auto escaped = [&] { return asReferences(awkwardText(random)); };
    std::string turn = turnWith(escaped, escaped);
    return judgeFormatting(turn).value_or("this should be valid: " + turn);
  }));
}

TEST(Fmt, KeepsTheMeaningOfRawText) {
  EXPECT_TRUE(holdsWhereItApplies(0.9, [](Random &random) {
    auto raw = [&] { return below(random, 2) == 0 ? awkwardText(random) : "plain"; };
    return judgeFirstValid("test.dial", [&] { return turnWith(raw, [] { return "v"; }); });
  }));
}

TEST(Fmt, KeepsEachExampleOfMarkdownInItsPlace) {
  static const std::vector<std::pair<std::string, std::string>> places = {
      {"| a | <dial>", "</dial> |\n"},
      {"```xml\n<dial>\n", "</dial>\n```\n"},
      {"~~~~\n  <dial>\n", "</dial>\n~~~~\n"},
      {"1. One:\n   ```\n   <dial>\n   ", "</dial>\n   ```\n"}};
  EXPECT_TRUE(holds([](Random &random) {
    std::string markdown;
    for (int count = 0; count < 2; ++count) {
      const auto &[before, after] = places[below(random, places.size())];
      markdown += before + "<dial-ask>" + asReferences(awkwardText(random)) +
                  "<dial-option value='v'>" + asReferences(awkwardText(random)) +
                  "</dial-option></dial-ask>" + after + "\n";
    }
    return judgeFormatting(markdown, "test.md").value_or("this should be valid: " + markdown);
  }));
}

std::string randomContent(Random &random, int depth) {
  static const std::vector<std::string> leaves = {"a",
                                                  " ",
                                                  "\n",
                                                  "\n  ",
                                                  "\r\n",
                                                  "\t",
                                                  "`",
                                                  "```",
                                                  "~~~",
                                                  "\"",
                                                  "'",
                                                  "{\"a\":",
                                                  "1}",
                                                  "<b>",
                                                  ">",
                                                  "&",
                                                  "&lt;",
                                                  "&#32;",
                                                  "&#10;",
                                                  "&#96;",
                                                  "<!-- c -->",
                                                  "<!--",
                                                  "-->",
                                                  "<![CDATA[ x ]]>",
                                                  "<![CDATA[]]>",
                                                  "<![CDATA[\n <y>\n]]>",
                                                  "]]>",
                                                  "</think>"};
  static const std::vector<std::vector<std::string>> elements = {
      {"dial", "dial-inform"},
      {"dial-ask", "dial-inform", "dial-execute", "dial-declare context-key='k'"},
      {"step", "dial-option value='v'", "dial-payload type='t'"},
      {"dial-payload type='t'"}};
  std::string text;
  for (size_t count = below(random, 5); count > 0; --count) {
    if (depth == 4 || below(random, depth + 2) > 0) {
      text += leaves[below(random, leaves.size())];
      continue;
    }
    const std::string &tag = elements[depth][below(random, elements[depth].size())];
    text += "<" + tag + ">" + randomContent(random, tag == "dial" ? 1 : std::max(depth + 1, 2)) +
            "</" + tag.substr(0, tag.find(' ')) + ">";
  }
  return text;
}

TEST(Fmt, KeepsTheMeaningOfAnyMixOfTextCommentsAndChildren) {
  EXPECT_TRUE(holdsWhereItApplies(0.9, [](Random &random) {
    return judgeFirstValid("test.dial", [&] { return randomContent(random, 0); });
  }));
}

TEST(Reader, ReferencesGiveExactlyTheirText) {
  EXPECT_TRUE(holds([](Random &random) {
    std::string text = awkwardText(random);
    Compilation compilation =
        compileText("<dial-inform>\n  " + asReferences(text) + "\n</dial-inform>");
    return textValue(*compilation.graphs[0].graph.nodes.front().item) == text ? ""
                                                                              : "changed: " + text;
  }));
}

} // namespace
} // namespace dialc
