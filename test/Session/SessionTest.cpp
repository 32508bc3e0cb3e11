#include "Session/Session.h"
#include "Session/Reply.h"
#include "Support/Property.h"

#include "llvm/Support/MemoryBuffer.h"

namespace dialc {
namespace {

using llvm::cantFail;
using llvm::errorToBool;

/// A host that permits every block.
struct Host {
  explicit Host(const std::string &acts, const Settings &settings = {})
      : compilation(compileText(R"(<dial version="0.1" actor="agent">)" + acts + "</dial>",
                                "test.dial", settings)) {
    session.emplace(turn(), SessionOptions());
  }

  /// The ids of what is handed out, with a blank after each.
  std::string take(Time now = 0) {
    std::string ids;
    while (std::optional<Task> task = session->next(now)) {
      NodeId node = nodeOf(*task);
      if (std::holds_alternative<BlockTask>(*task))
        cantFail(session->permit(node));
      else if (!std::holds_alternative<CancelTask>(*task))
        ids += graph().fullId(node) + (std::holds_alternative<InterruptedTask>(*task) ? "! " : " ");
    }
    return ids;
  }

  Error answer(StringRef id, StringRef text, Time now = 0) {
    NodeId node = session->find(id);
    return session->answer(node, cantFail(readAnswer(graph(), node, text)), now);
  }

  std::string finish(StringRef id, int exit) {
    cantFail(session->finish(session->find(id), {.exit = exit}));
    return take();
  }

  void reload() {
    std::string saved = session->save();
    session.emplace(turn(), SessionOptions());
    cantFail(session->restore(saved));
  }

  /// A saved turn may have a shared answer that its own version did not see.
  ValidTurn turn() const {
    return ValidTurn::despite(compilation, [](Code code) { return code == Code::SharedAnswer; })
        .value();
  }

  const Graph &graph() const { return session->record().graph; }
  Status status() const { return session->record().status(); }

  Compilation compilation;
  std::optional<Session> session;
};

constexpr const char *gatedTurn = R"(
  <dial-ask id="q" response-type="confirm" timeout="2" yield="confirmed cancelled">Go?</dial-ask>
  <dial-execute id="op" observe="confirmed"><step id="s">true</step></dial-execute>
  <dial-inform id="no" observe="cancelled"/>)";

TEST(Session, AWrongCallChangesNothing) {
  Host host(gatedTurn);
  Session &session = *host.session;
  EXPECT_TRUE(errorToBool(host.answer("q", "yes")));
  EXPECT_EQ(host.take(), "q ");
  std::string saved = session.save();
  EXPECT_TRUE(errorToBool(host.answer("q", "yes", 2000)));
  EXPECT_TRUE(errorToBool(session.answer(session.find("q"), {{"selected"}}, 0)));
  for (StringRef id : {"q", "op", "op/s", "no"}) {
    EXPECT_TRUE(errorToBool(session.permit(session.find(id))));
    EXPECT_TRUE(errorToBool(session.checked(session.find(id), {"why"})));
    EXPECT_TRUE(errorToBool(session.finish(session.find(id), {.exit = 0})));
    EXPECT_TRUE(errorToBool(session.retry(session.find(id))));
  }
  EXPECT_TRUE(errorToBool(session.fire("confirmed")));
  EXPECT_TRUE(errorToBool(session.set("key", "{")));
  EXPECT_EQ(session.save(), saved);
  cantFail(host.answer("q", "yes", 1999));
  EXPECT_TRUE(errorToBool(host.answer("q", "no")));
  EXPECT_EQ(host.take(), "op/s ");
}

TEST(Session, ADeadlineOutlastsARestore) {
  Host host(gatedTurn);
  host.take(500);
  host.reload();
  EXPECT_EQ(host.take(2499), "q ");
  EXPECT_EQ(host.session->nextDeadline(), 2500);
  EXPECT_EQ(host.take(2500), "no ");
}

TEST(Session, AStepThatHadStartedIsNeverHandedOutAsNew) {
  Host host(gatedTurn);
  host.take();
  cantFail(host.answer("q", "yes"));
  host.take();
  host.reload();
  EXPECT_EQ(host.take(), "op/s! ");
  EXPECT_EQ(host.status(), Status::Waiting);
  cantFail(host.session->retry(host.session->find("op/s")));
  EXPECT_EQ(host.take(), "op/s ");
  host.finish("op/s", 0);
  EXPECT_EQ(host.status(), Status::Ok);
}

TEST(Session, AHostsEventFiresAgainAndAgain) {
  Settings settings;
  settings.options.externals = {"ping", "pong"};
  Host host(R"(<dial-inform id="i" observe="ping|pong" until="runs >= 3"/>)", settings);
  EXPECT_EQ(host.take(), "");
  for (auto [event, shown] :
       {std::pair("ping", "i "), {"pong", "i "}, {"ping", "i "}, {"ping", ""}}) {
    cantFail(host.session->fire(event));
    host.reload();
    EXPECT_EQ(host.take(), shown);
  }
}

TEST(Session, ABlockDoesNotStartOnAYesThatWasTakenBack) {
  Settings settings;
  settings.options.externals = {"again"};
  Host host(R"(<dial-ask id="q" observe="again" until="runs >= 9" response-type="confirm"
      yield="confirmed cancelled">Go?</dial-ask><dial-ask id="w" yield="named">Name?</dial-ask>
    <dial-execute id="op" observe="confirmed named"><step id="s">true</step></dial-execute>)",
            settings);
  auto ask = [&](StringRef answer) {
    cantFail(host.session->fire("again"));
    host.take();
    cantFail(host.answer("q", answer));
    return host.take();
  };
  ask("yes");
  ask("no");
  cantFail(host.answer("w", "Ann"));
  EXPECT_EQ(host.take(), "");
  host.reload();
  EXPECT_EQ(host.take(), "");
  EXPECT_EQ(ask("yes"), "op/s ");
}

TEST(Session, OnlyAFallbackThatFiresEverySuccessNameRecovers) {
  for (auto [names, exit, status] : {std::tuple("a:done b:done", 0, Status::Ok),
                                     {"a:done", 0, Status::Failed},
                                     {"a:done b:done", 1, Status::Failed}}) {
    Host host(R"(<dial-execute id="op"><step id="x" yield="a:done b:done x:failed">true</step>
      <step id="y" observe="x:failed" yield="logged">true</step>
      <step id="z" observe="logged" yield=")" +
              std::string(names) + R"(">true</step></dial-execute>)");
    host.take();
    host.finish("op/x", 1);
    host.finish("op/y", 0);
    host.finish("op/z", exit);
    EXPECT_EQ(host.status(), status) << names << exit;
  }
}

TEST(Session, ABlockIsRecoveredByABlockAndNotByWords) {
  for (
      auto [fallback, status] :
      {std::pair(
           R"(<dial-execute id="b" observe="a:failed" yield="a:done"><step id="s">true</step></dial-execute>)",
           Status::Ok),
       {R"(<dial-inform observe="a:failed" yield="a:done"/>)", Status::Failed}}) {
    Host host(
        R"(<dial-execute id="a" yield="a:done a:failed"><step id="s">true</step></dial-execute>)" +
        std::string(fallback));
    host.take();
    if (host.finish("a/s", 1) == "b/s ")
      host.finish("b/s", 0);
    EXPECT_EQ(host.status(), status);
  }
}

TEST(Session, ARefusedBlockFailsWithNoStepRun) {
  Host host(R"(<dial-execute id="op" yield="op:done op:failed"><step id="a">true</step>
    <step id="b" env="python" yield="b:failed">pass</step><step observe="b:failed">true</step></dial-execute>
    <dial-inform id="bad" observe="op:failed"/>)");
  host.session.emplace(*ValidTurn::of(host.compilation), SessionOptions{.checksSyntax = true});
  EXPECT_EQ(host.take(), "op ");
  cantFail(host.session->checked(host.session->find("op"), {"line 1: no"}));
  host.reload();
  EXPECT_EQ(host.take(), "bad ");
  EXPECT_EQ(host.status(), Status::Failed);
}

TEST(Session, AShuffledLogIsRefusedOrGoesOn) {
  auto file = llvm::MemoryBuffer::getFile(DIALC_ROOT "/test/Fuzz/Inputs/SessionLog/waiting");
  SmallVector<StringRef> lines;
  (*file)->getBuffer().trim().split(lines, '\n');
  EXPECT_TRUE(holds([&](Random &random) {
    std::string log;
    for (StringRef line : ArrayRef<StringRef>(lines).take_front(1 + below(random, lines.size())))
      log += (below(random, 8) == 0 ? lines[below(random, lines.size())] : line).str() + "\n";
    return judgeSessionLog(log);
  }));
}

TEST(Session, ALogOfAnotherTurnOrVersionIsRefused) {
  std::string saved = Host(gatedTurn).session->save();
  EXPECT_TRUE(errorToBool(Host("<dial-inform/>").session->restore(saved)));
  EXPECT_TRUE(errorToBool(
      Host(gatedTurn).session->restore(saved + "\n" + R"({"type":"start","node":"op"})")));
  EXPECT_TRUE(errorToBool(Host(gatedTurn).session->restore(
      saved.replace(saved.find("\"version\":1"), 11, "\"version\":2"))));
}

} // namespace
} // namespace dialc
