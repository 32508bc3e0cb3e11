#include "Support/Property.h"
#include "Support/Verify.h"

namespace dialc {
namespace {

std::multiset<std::string> reportedDead(const Compilation &compilation) {
  std::multiset<std::string> dead;
  for (const Diagnostic &diagnostic : compilation.diagnostics)
    if (diagnostic.code == Code::Unreachable || diagnostic.code == Code::Cycle ||
        diagnostic.code == Code::ScopeLeak)
      dead.insert(diagnostic.nodes.begin(), diagnostic.nodes.end());
  return dead;
}

TEST(Liveness, EachNodeThatNoChoiceOfOutcomesStartsIsListedOnce) {
  size_t clashes = 0;
  EXPECT_TRUE(holds([&](Random &random) {
    ModelTurn turn = randomTurn(random, 9);
    std::multiset<std::string> dead;
    for (const ModelNode &node : turn.nodes)
      dead.insert(node.id);
    turn.forEachChoice([&](const std::vector<size_t> &choice) {
      for (const std::string &id : turn.startedBy(choice))
        dead.erase(id);
    });
    Compilation compilation = compileText(turn.markup);
    clashes += llvm::count_if(compilation.graphs[0].causes,
                              [](const Cause &cause) { return cause.kind == Cause::Kind::Clash; });
    return reportedDead(compilation) == dead ? verify(compilation.graphs[0].graph) : turn.markup;
  }));
  EXPECT_GT(clashes, 20U) << "the random turns no longer exercise the search";
}

std::string confirm(const std::string &name, const std::string &observe) {
  return R"(<dial-ask response-type="confirm" observe=")" + observe + "\" yield=\"" + name +
         ":yes " + name + ":no\"/>";
}

std::string inform(const std::string &observe, const std::string &yield) {
  return "<dial-inform observe=\"" + observe + "\" yield=\"" + yield + "\"/>";
}

/// The codes of a turn that starts with a confirm `q`, and has `rung(name, next)` many times.
std::multiset<Code> codesOfLadder(size_t rungs,
                                  function_ref<std::string(std::string, std::string)> rung,
                                  const std::string &last = "") {
  std::string acts = confirm("q", "") + inform("q:yes", "r0");
  for (size_t index = 0; index < rungs; ++index)
    acts += rung("r" + std::to_string(index), "r" + std::to_string(index + 1));
  std::multiset<Code> codes;
  for (const Diagnostic &diagnostic :
       compileText(R"(<dial version="0.1" actor="agent">)" + acts + last + "</dial>").diagnostics)
    codes.insert(diagnostic.code);
  return codes;
}

TEST(Liveness, AClashIsFoundAcrossManyBranchesThatMeetAgain) {
  auto diamond = [](const std::string &name, const std::string &next) {
    return confirm(name, name) + inform(name + ":yes", next) + inform(name + ":no", next);
  };
  EXPECT_EQ(codesOfLadder(500, diamond, inform("r500 q:no", "")), std::multiset{Code::Unreachable});
}

TEST(Liveness, ALadderOfJoinsStaysWithinTheBudget) {
  auto rung = [](const std::string &name, const std::string &next) {
    return confirm(name + "a", name) + confirm(name + "b", name) +
           inform(name + "a:yes " + name + "b:no", next) +
           inform(name + "a:no " + name + "b:yes", "") +
           inform(name + "a:yes " + name + "a:no", "");
  };
  std::multiset<Code> codes = codesOfLadder(5000, rung);
  EXPECT_EQ(codes.count(Code::Unreachable), 5000U);
  EXPECT_EQ(codes.size(), 5000U);
}

} // namespace
} // namespace dialc
