#include "Emit/Plan.h"
#include "Frontend/Fixing.h"
#include "Support/Property.h"

namespace dialc {
namespace {

std::string pick(Random &random, const std::vector<std::string> &right,
                 const std::vector<std::string> &slips, size_t slipsInTen) {
  const std::vector<std::string> &from = below(random, 10) < slipsInTen ? slips : right;
  return from[below(random, from.size())];
}

/// A turn with slips that are errors, slips that are only warnings, and text that looks like
/// either.
std::string turnWithSlips(Random &random) {
  size_t rate = below(random, 6);
  auto json = [&] {
    return pick(
        random, {R"({"a": "{b: 'c',}"})", R"({"a": {{x.value}}})", R"({"a": "```"})"},
        {"{a: 'b',}", "```json\n{\"a\": True}\n```", "{\"a\": \"b\nc\"}", R"("{\"a\": 1}")"}, rate);
  };
  std::string turn = pick(random, {R"(<dial version="0.1" actor="agent">)"},
                          {R"(<dial actor="agent">)", "<dial>"}, 5);
  turn += R"(<dial-ask id="x" yield="x:done">What?</dial-ask>)";
  turn += R"(<dial-declare context-key="k" observe="x:done">)" +
          pick(random, {json()}, {R"({"a": 1,})"}, 5) + "</dial-declare>";
  turn += R"(<dial-suggest action="a" observe="x:done"/><dial-declare context-key="aSuggestion">)" +
          json() + "</dial-declare>";
  turn += "<dial-inform " + pick(random, {R"(observe="x:done")"}, {"observe=x:done"}, rate) + ">" +
          pick(random, {"{{x}}", "${y.value}", "$&#123;x.value}", "{{ steps.x.value }}"},
               {"${x.value} ${x.value}", "{{x.response}}"}, rate) +
          "</dial-inform>";
  return turn + R"(<dial-execute observe="x:done">)" +
         pick(random, {"<step>echo ${HOME}</step>", R"(<step observationDomain="a">ls</step>)"},
              {"<step>```sh\necho \"${x.value}\"\n```</step>", "<STEP>ls</STEP>",
               R"(<step env="http" method="GET" url="https://a.example"/>)"},
              rate) +
         "</dial-execute></dial>";
}

std::string planOf(const Compilation &compilation) {
  return printed([&](raw_ostream &out) {
    JsonWriter json(out);
    if (std::optional<ValidTurn> turn = ValidTurn::of(compilation))
      writePlan(json, *turn, Lines::One);
  });
}

TEST(Mending, KeepsThePlanOfATurnWithNoError) {
  EXPECT_TRUE(holdsWhereItApplies(0.2, [](Random &random) -> std::optional<std::string> {
    std::string turn = turnWithSlips(random);
    Compilation compilation = compileText(turn);
    std::string before = planOf(compilation);
    if (before.empty())
      return std::nullopt;
    fixAll(compilation, Safety::Safe, {});
    return planOf(compilation) == before ? "" : "the plan changed: " + turn;
  }));
}

TEST(Mending, GivesTheSameTextTwice) {
  EXPECT_TRUE(holdsWhereItApplies(0.2, [](Random &random) -> std::optional<std::string> {
    std::string turn = turnWithSlips(random);
    Compilation faulty = compileText(turn);
    if (!faulty.diagnostics.hasErrors())
      return std::nullopt;
    std::optional<Compilation> mended = mend(faulty, {});
    if (!mended)
      return "this was not mended: " + turn;
    Compilation again = compileText(mended->source.text);
    return fixAll(again, Safety::Safe, {}) == 0 ? "" : "a second mending changed: " + turn;
  }));
}

} // namespace
} // namespace dialc
