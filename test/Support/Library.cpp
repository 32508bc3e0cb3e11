#include "Support/Library.h"

#include "Basic/JsonWriter.h"
#include "Session/Seal.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <set>

namespace dialc::library {
namespace {

template <typename Handle, typename Function, typename... Arguments>
std::shared_ptr<Handle> make(void (*free)(Handle *), Function function,
                             const Arguments &...arguments) {
  Handle *made = nullptr;
  call(function, arguments..., &made);
  return {made, free};
}

} // namespace

Compiler compilerWith(StringRef options) {
  return make(dialc_compiler_free, dialc_compiler_new, options);
}

Stream streamOf(const Compiler &compiler) {
  return make(dialc_stream_free, dialc_stream_new, compiler, "");
}

Turn start(const Compiler &compiler, StringRef reply, StringRef options) {
  return make(dialc_turn_free, dialc_start, compiler, reply, options);
}

Turn resume(const Compiler &compiler, StringRef saved, StringRef options) {
  return make(dialc_turn_free, dialc_resume, compiler, saved, options);
}

std::string inputNamed(StringRef name) {
  return (*llvm::MemoryBuffer::getFile(DIALC_ROOT "/test/Api/Inputs/" + name))->getBuffer().str();
}

} // namespace dialc::library

namespace dialc {
namespace {

using namespace library;

const Compiler &sharedCompiler() {
  static const Compiler compiler = compilerWith(R"({"externals": ["bell"]})");
  return compiler;
}

/// Makes calls on test/Api/Inputs/garden.dial, and keeps track of what they allowed.
class Player {
public:
  std::string play(unsigned char choice) {
    static constexpr StringRef nodes[] = {"sure", "bed", "op", "op/dig", "op/sow", "order", "none"};
    static constexpr StringRef answers[] = {"true", "false", "\"north\"", "7",
                                            "{}",   "null",  "\"yes"};
    static constexpr StringRef results[] = {R"({"ok":true,"output":"x"})", R"({"ok":false})", "{}"};
    StringRef node = nodes[choice / 8 % 7];
    // So that most calls are right, the variant moves on only after a wrong one.
    StringRef answer = answers[choice >= 224 ? wrongCalls % 7 : (node == "bed" ? 2 : 0)];
    std::string before = call(dialc_turn_save, turn).text;
    Reply reply{};
    switch (choice % 8) {
    case 0:
    case 1:
      return next();
    case 2:
    case 3:
      reply = call(dialc_turn_answer, turn, node, answer, now);
      if (reply.isOk() && (answer == "true" || answer == "{}"))
        agreed.insert(node);
      break;
    case 4:
    case 5:
      reply = call(dialc_turn_finish, turn, node, results[choice < 192 ? 0 : wrongCalls % 3]);
      break;
    case 6:
      reply = choice >= 128 ? call(dialc_turn_fire, turn, choice >= 192 ? "bell" : "gong")
                            : call(dialc_turn_retry, turn, node);
      if (reply.isOk() && choice < 128)
        handedOut.erase(node.str());
      break;
    default:
      now += choice >= 240 ? 100'000 : 1;
      agreed.erase("op");
      turn = resume(sharedCompiler(), before, options);
      return call(dialc_turn_save, turn).text == before ? "" : "it does not resume as it was saved";
    }
    if (reply.isOk())
      return {};
    ++wrongCalls;
    if (reply.status != DIALC_BAD_CALL && reply.status != DIALC_BAD_ARGUMENT)
      return reply.text;
    return call(dialc_turn_save, turn).text == before ? "" : "a failed call changed the turn";
  }

private:
  std::string next() {
    Reply reply = call(dialc_turn_next, turn, now);
    JsonValue tasks;
    if (!reply.isOk() || readJson(reply.text, 2, tasks))
      return "next gave " + reply.text;
    for (const JsonValue &task : tasks.members) {
      StringRef type = task.stringAt("type");
      if ((type == "step" || type == "action") &&
          !handedOut.insert(task.stringAt("node").str()).second)
        return "it came twice: " + task.written.str();
      if (type == "step" ? !agreed.contains("sure") || !agreed.contains("op")
                         : type == "action" && !agreed.contains("order"))
        return "it came with no yes: " + task.written.str();
    }
    return {};
  }

  static constexpr StringRef options = R"({"allow": []})";
  Turn turn = start(sharedCompiler(), inputNamed("garden.dial"), options);
  dialc_time now = 0;
  size_t wrongCalls = 0;
  std::set<StringRef> agreed;
  std::set<std::string> handedOut;
};

} // namespace

std::string judgeSavedConversation(StringRef text) {
  static const Compiler compiler = compilerWith(
      R"({"actions":[{"name":"find","annotations":{"readOnlyHint":true}},{"name":"refund"}]})");
  std::shared_ptr<dialc_conversation> chat;
  auto open = [&](StringRef saved) {
    dialc_conversation *made = nullptr;
    Reply reply =
        call(dialc_conversation_new, compiler,
             R"({"id":"a","actions":["find","refund"],"saved":)" + jsonString(saved) + "}", &made);
    chat.reset(made, dialc_conversation_free);
    return reply;
  };
  if (Reply reply = open(seal("conversation", text.trim())); !reply.isOk())
    return reply.status == DIALC_INTERNAL || checkJson(reply.text) ? reply.text : "";
  std::string question;
  call(dialc_conversation_resume, chat);
  for (int round = 0; round < 20; ++round) {
    Reply reply = call(dialc_conversation_next, chat, dialc_time{round});
    JsonValue tasks;
    if (!reply.isOk() || readJson(reply.text, 3, tasks, nullptr, 2 * maxJsonDepth))
      return reply.status == DIALC_LIMIT || reply.status == DIALC_BAD_SAVE
                 ? ""
                 : "next gave " + reply.text;
    for (const JsonValue &task : tasks.members) {
      if (const JsonValue *event = task.find("event"); event && event->stringAt("type") == "ask")
        question = event->stringAt("id");
      call(dialc_conversation_replied, chat, task.stringAt("id"), "Done.");
      call(dialc_conversation_finish, chat, task.stringAt("id"), R"({"ok":true})");
    }
    if (tasks.members.empty() &&
        !call(dialc_conversation_answer, chat, question, "true", dialc_time{round}).isOk())
      call(dialc_conversation_send, chat, "Go on");
  }
  return open(call(dialc_conversation_save, chat).text).isOk() ? "" : "it does not open again";
}

std::string judgeSavedTurn(StringRef text) {
  std::string saved = seal("turn", text.trim());
  dialc_turn *made = nullptr;
  Reply reply = call(dialc_resume, sharedCompiler(), saved, "", &made);
  Turn turn(made, dialc_turn_free);
  if (!reply.isOk())
    return reply.status == DIALC_INTERNAL || checkJson(reply.text) ? reply.text : "";
  for (int round = 0; round < 20; ++round) {
    reply = call(dialc_turn_next, turn, dialc_time{round} * 10'000);
    JsonValue tasks;
    if (!reply.isOk() || readJson(reply.text, 2, tasks, nullptr, 2 * maxJsonDepth))
      return reply.status == DIALC_LIMIT ? "" : "next gave " + reply.text;
    for (const JsonValue &task : tasks.members) {
      call(dialc_turn_answer, turn, task.stringAt("node"), "true", dialc_time{round} * 10'000);
      call(dialc_turn_finish, turn, task.stringAt("node"), R"({"ok":true})");
    }
  }
  if (!call(dialc_turn_reply, turn).isOk())
    return "it has no reply";
  return resume(sharedCompiler(), call(dialc_turn_save, turn).text) ? ""
                                                                    : "it does not resume again";
}

std::string judgeCalls(StringRef text) {
  Player player;
  for (char choice : text)
    if (std::string fault = player.play(choice); !fault.empty())
      return fault;
  return {};
}

} // namespace dialc
