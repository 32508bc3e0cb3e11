// The C API itself. The tests of the packages cover what each call means.
#include "Support/Library.h"
#include "Support/Property.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"

#include <pthread.h>

#include <thread>

namespace dialc::library {
namespace {

const char *const withBell = R"({"externals": ["bell"]})";

std::string repeated(StringRef text, size_t count) {
  std::string all;
  while (count-- > 0)
    all += text;
  return all;
}

TEST(Api, RefusesNullPointers) {
  Compiler compiler = compilerWith();
  EXPECT_EQ(call(dialc_check, Compiler(), "", "").status, DIALC_BAD_ARGUMENT);
  EXPECT_EQ(call(dialc_turn_save, Turn()).status, DIALC_BAD_ARGUMENT);
  EXPECT_EQ(call(dialc_stream_end, Stream()).status, DIALC_BAD_ARGUMENT);
  EXPECT_EQ(dialc_check(compiler.get(), {nullptr, 3}, {}, nullptr), DIALC_BAD_ARGUMENT);
  EXPECT_EQ(dialc_compiler_new({}, nullptr, nullptr), DIALC_BAD_ARGUMENT);
  EXPECT_EQ(dialc_check(compiler.get(), {}, {}, nullptr), DIALC_OK);
}

TEST(Api, HandlesOutliveTheirCompilerAndTheirText) {
  Turn turn = start(compilerWith(withBell), inputNamed("garden.dial"));
  Stream stream = streamOf(compilerWith(withBell));
  call(dialc_stream_push, stream, inputNamed("garden.dial"));
  EXPECT_NE(call(dialc_turn_next, turn, 0).text.find("Which bed, this spring?"), npos);
  EXPECT_TRUE(startsWith(StringRef(call(dialc_stream_end, stream).text), R"({"ok":true)"));
  EXPECT_EQ(call(dialc_stream_push, stream, "more").status, DIALC_BAD_CALL);
}

TEST(Api, ThreadsShareACompiler) {
  const char *options =
      R"({"externals": ["bell"], "actions": [{"name": "seeds.order", "inputSchema":
      {"type": "object", "properties": {"kind": {"type": "string", "pattern": "^k"}}}}]})";
  std::string reply = inputNamed("garden.dial");
  auto work = [&](const Compiler &compiler) {
    return call(dialc_plan, compiler, reply, "").text + call(dialc_prompt, compiler, "").text +
           call(dialc_turn_next, start(compiler, reply), 0).text;
  };
  std::string wanted = work(compilerWith(options));
  ASSERT_NE(wanted.find(R"("action":"seeds.order","arguments":{"kind":"kale"})"), npos);
  Compiler shared = compilerWith(options);
  std::vector<std::jthread> threads(8);
  for (std::jthread &thread : threads)
    thread = std::jthread([&] {
      for (int round = 0; round < 30; ++round)
        EXPECT_EQ(work(shared), wanted);
    });
}

void *useDeepInputs(void *) {
  std::string schema =
      repeated(R"({"properties":{"a":)", 120) + R"({"$ref":"#"})" + repeated("}}", 120);
  Compiler compiler = compilerWith(R"({"actions":[{"name":"a","inputSchema":)" + schema + "}]}");
  EXPECT_TRUE(call(dialc_prompt, compiler, "").isOk());
  for (size_t depth : {30, 49, 99, 149, 250, 5000}) {
    auto nested = [&](StringRef opener, StringRef middle, StringRef closer) {
      return repeated(opener, depth) + middle.str() + repeated(closer, depth);
    };
    auto step = [](StringRef env, const std::string &text) {
      return "<dial-execute><step env='" + env.str() + "'>" + text + "</step></dial-execute>";
    };
    for (const std::string &act :
         {nested("<dial-context>", "", "</dial-context>"),
          "<dial-suggest action='a'><dial-payload>" + nested(R"({"a":)", "1", "}") +
              "</dial-payload></dial-suggest>",
          step("shell", nested("echo \"$(", "true", ")\"")),
          step("shell", nested("{ ", "true", "; }")),
          step("shell", "echo " + nested("${a:-", "b", "}")),
          step("sql", "SELECT " + nested("(", "1", ")")),
          step("python", nested("f'{", "1", "}'"))}) {
      std::string reply = "<dial>" + act + "</dial>";
      EXPECT_TRUE(call(dialc_plan, compiler, reply, "").isOk());
      EXPECT_TRUE(call(dialc_stream_push, streamOf(compiler), reply).isOk());
      EXPECT_NE(call(dialc_format, compiler, reply).status, DIALC_INTERNAL);
      EXPECT_NE(call(dialc_turn_next, start(compiler, reply), 0).status, DIALC_INTERNAL);
    }
  }
  return nullptr;
}

TEST(Api, DeepInputsFitTheStackThatTheHeaderPromises) {
#ifdef NDEBUG
  constexpr size_t stack = 512 << 10;
#else
  // Frames are several times as large with a sanitizer, or with no optimisation.
  constexpr size_t stack = 4 << 20;
#endif
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack);
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, useDeepInputs, nullptr), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

TEST(Api, ResumesWhatVersion1Saved) {
  Turn turn = resume(compilerWith(), inputNamed("saved-1.json"));
  ASSERT_TRUE(turn);
  std::string tasks = call(dialc_turn_next, turn, 2000).text;
  EXPECT_NE(tasks.find(R"("type":"interrupted","node":"op/sow")"), npos);
  EXPECT_NE(tasks.find(R"("type":"interrupted","node":"order")"), npos);
  EXPECT_TRUE(call(dialc_turn_retry, turn, "op/sow").isOk());
  EXPECT_NE(call(dialc_turn_next, turn, 2000).text.find(R"("filled":"sow 3 rows")"), npos);
  EXPECT_EQ(call(dialc_turn_context, turn).text,
            R"({"owner":"Ana","plot":7,"season":"spring","dialc:host":["plot","token"]})");
}

TEST(Api, RefusesASavedTurnWithAnyByteChangedOrCutOff) {
  Compiler compiler = compilerWith();
  std::string saved = StringRef(inputNamed("saved-1.json")).trim().str();
  for (size_t at = 0; at < saved.size(); ++at) {
    std::string changed = saved;
    changed[at] ^= 1;
    for (const std::string &damaged : {changed, saved.substr(0, at)}) {
      dialc_turn *turn = nullptr;
      ASSERT_EQ(call(dialc_resume, compiler, damaged, "", &turn).status, DIALC_BAD_SAVE) << at;
    }
  }
}

TEST(Api, SurvivesAnyLogInASavedTurn) {
  std::string saved = inputNamed("saved-1.json");
  JsonValue root;
  ASSERT_FALSE(readJson(saved, 1, root));
  StringRef content = root.find("turn")->written;
  auto [head, log] = content.split(R"("log":")");
  SmallVector<StringRef> lines;
  log.drop_back(2).split(lines, "\\n");
  EXPECT_TRUE(holds([&, head = head](Random &random) {
    std::vector<std::string> changed(lines.begin(), lines.end());
    changed.resize(2 + below(random, changed.size() - 1));
    std::string &line = changed[1 + below(random, changed.size() - 1)];
    line = lines[below(random, lines.size())];
    if (below(random, 3) == 0)
      line[below(random, line.size())] = static_cast<char>(random());
    return judgeSavedTurn(head.str() + R"("log":")" + llvm::join(changed, "\\n") + "\"}");
  }));
}

TEST(Api, KeepsItsPromisesThroughAnySequenceOfCalls) {
  EXPECT_TRUE(holds([](Random &random) {
    // Half of them begin with the answers that let the first step start.
    std::string calls = below(random, 2) == 0 ? "" : "\1\12\1\2\1\22\1";
    for (size_t count = below(random, 60); count > 0; --count)
      calls += static_cast<char>(random());
    return judgeCalls(calls);
  }));
}

/// What a client shows after a stream's events.
struct Display {
  std::string prose;
  std::map<std::string, std::string> texts;
  std::vector<std::string> acts;

  bool operator==(const Display &) const = default;

  void add(const Reply &reply) {
    JsonValue events;
    ASSERT_TRUE(reply.isOk() && !readJson(reply.text, 2, events)) << reply.text;
    for (const JsonValue &event : events.members) {
      StringRef type = event.stringAt("type");
      if (type == "reset")
        *this = {};
      else if (type == "act")
        acts.push_back(event.find("act")->written.str());
      else
        (type == "prose" ? prose : texts[event.stringAt("node").str()]) += event.stringAt("text");
    }
  }
};

std::pair<Display, Reply> streamed(const Compiler &compiler, StringRef reply,
                                   function_ref<size_t()> chunkSize) {
  Stream stream = streamOf(compiler);
  Display display;
  while (!reply.empty()) {
    size_t size = chunkSize();
    display.add(call(dialc_stream_push, stream, reply.take_front(size)));
    reply = reply.substr(size);
  }
  display.add(call(dialc_stream_flush, stream));
  return {display, call(dialc_stream_end, stream)};
}

TEST(Api, AStreamGivesTheSameHoweverItIsCut) {
  Compiler compiler = compilerWith();
  size_t cases = 0, withActs = 0;
  EXPECT_TRUE(holds([&](Random &random) -> std::string {
    std::string reply = randomTurn(random, 4).markup;
    reply.insert(reply.rfind('\n'),
                 "<dial-inform>" + asReferences(awkwardText(random)) + "</dial-inform>");
    for (size_t count = below(random, 3); count > 0; --count)
      reply.insert(below(random, 2) == 0 ? 0 : below(random, reply.size()), awkwardText(random));
    auto whole = streamed(compiler, reply, [] { return npos; });
    ++cases;
    withActs += whole.first.acts.empty() ? 0 : 1;
    if (whole.second != call(dialc_plan, compiler, reply, ""))
      return "end is not plan for " + reply;
    JsonValue result;
    readJson(whole.second.text, 1, result);
    if (result.stringAt("prose") != whole.first.prose &&
        !whole.second.text.contains(R"("code":"encoding")"))
      return "the prose is not the plan's for " + reply;
    return whole == streamed(compiler, reply, [&] { return below(random, 9); }) ? "" : reply;
  }));
  EXPECT_GT(withActs, cases / 2);
}

TEST(Api, AStreamHasNoEventForAnActWithBrokenJson) {
  auto [display, plan] = streamed(compilerWith(), R"(<dial>
      <dial-suggest action="a"><dial-payload>{"b": "</dial-payload></dial-suggest>
      <dial-declare context-key="aSuggestion"><dial-payload>{"b": {{c}}}</dial-payload></dial-declare>)",
                                  [] { return 5; });
  ASSERT_EQ(display.acts.size(), 1U);
  EXPECT_NE(display.acts[0].find(R"("value":{"b":"{{c}}"})"), npos);
}

TEST(Api, AStreamsActsAreThoseOfThePlan) {
  Compiler compiler = compilerWith(withBell);
  std::string reply = inputNamed("garden.dial");
  reply.insert(reply.rfind("</dial>"),
               "<dial-execute observe='op:done|bed:timeout'>\r\n<step>true</step></dial-execute>");
  auto [display, plan] = streamed(compiler, reply, [] { return 3; });
  ASSERT_EQ(display.acts.size(), 10U);
  // A later act changes the others: by its `a|b`, or by giving or being a proposal's arguments.
  for (size_t index : {0, 2, 6, 7, 8, 9})
    EXPECT_NE(plan.text.find(display.acts[index]), npos) << display.acts[index];
  EXPECT_EQ(display.acts[4].find("arguments"), npos);
}

} // namespace
} // namespace dialc::library
