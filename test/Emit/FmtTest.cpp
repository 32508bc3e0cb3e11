#include "Support/Property.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

std::string turnWith(function_ref<std::string()> text, function_ref<std::string()> value) {
  return "Prose & more.\n  <dial version=\"0.1\" actor=\"agent\" session=\"" + value() +
         "\">\n<dial-execute><step label=\"" + value() + "\">" + text() +
         "</step><step><!-- c -->" + text() + "<dial-payload type=\"text/plain\">" + text() +
         "</dial-payload></step></dial-execute>" + "<dial-ask>" + text() + "<dial-option value=\"" +
         value() + "\">" + text() + "</dial-option></dial-ask>" +
         "<dial-declare context-key=\"k\">" + text() + "</dial-declare></dial>";
}

TEST(Fmt, KeepsAnyTextAndIsDoneAfterOnePass) {
  EXPECT_TRUE(holds([](Random &random) {
    auto escaped = [&] { return asReferences(awkwardText(random)); };
    std::string turn = turnWith(escaped, escaped);
    return compileText(turn).diagnostics.hasErrors() ? "this should be valid: " + turn
                                                     : judgeMarkup(turn);
  }));
}

TEST(Fmt, KeepsTheMeaningOfRawText) {
  EXPECT_TRUE(holds([](Random &random) {
    auto raw = [&] { return below(random, 2) == 0 ? awkwardText(random) : "plain"; };
    return judgeMarkup(turnWith(raw, [] { return "v"; }));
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
