// The C functions. No exception gets past them.
#include "Api/Conversation.h"
#include "Api/Stream.h"
#include "Api/Turn.h"
#include "Basic/JsonWriter.h"

#include "llvm/Support/ErrorHandling.h"

#include <cstdlib>
#include <cstring>
#include <mutex>
#include <stdexcept>

using namespace dialc;
using namespace dialc::api;

namespace dialc::api {

/// A stream, a turn or a conversation. It is dropped after a call that may have changed it only in
/// part.
template <typename Object> struct Handle {
  /// Keeps alive what the object points into.
  std::shared_ptr<const Compiler> compiler;
  std::unique_ptr<Object> object;
};

} // namespace dialc::api

// NOLINTBEGIN(readability-identifier-naming): dialc.h names them.
struct dialc_compiler {
  std::shared_ptr<const Compiler> object;
};
struct dialc_stream : Handle<Stream> {};
struct dialc_turn : Handle<Turn> {};
struct dialc_conversation : Handle<api::Conversation> {};
// NOLINTEND(readability-identifier-naming)

namespace {

/// LLVM would end the process. These handlers are set in the library's own, hidden copy of it.
void makeLlvmThrow() {
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { throw std::bad_alloc(); });
  llvm::install_fatal_error_handler(
      [](void *, const char *reason, bool) { throw std::runtime_error(reason); });
}

std::string toJson(const CallError &error) {
  constexpr StringRef codes[] = {"",         "refused", "bad-argument", "bad-call",
                                 "bad-save", "limit",   "internal"};
  return jsonObject([&](JsonWriter &json) {
    json.key("code").string(codes[error.status]);
    json.key("message").string(error.message);
    json.key("diagnostics").raw(error.diagnostics);
    json.key("feedback").string(error.feedback);
  });
}

dialc_status give(dialc_status status, const std::string &text, char **out) {
  if (!out)
    return status;
  *out = static_cast<char *>(std::malloc(text.size() + 1));
  if (!*out)
    return DIALC_LIMIT;
  std::memcpy(*out, text.c_str(), text.size() + 1);
  return status;
}

dialc_status guard(char **out, function_ref<std::string()> call) noexcept {
  if (out)
    *out = nullptr;
  try {
    try {
      return give(DIALC_OK, call(), out);
    } catch (const CallError &error) {
      return give(error.status, toJson(error), out);
    } catch (const std::bad_alloc &) {
      return give(DIALC_LIMIT, toJson({DIALC_LIMIT, "out of memory"}), out);
    } catch (const std::exception &error) {
      return give(DIALC_INTERNAL, toJson({DIALC_INTERNAL, error.what()}), out);
    }
  } catch (const std::bad_alloc &) {
    return DIALC_LIMIT;
  }
}

template <typename Pointee> Pointee &require(Pointee *pointer) {
  if (!pointer)
    fail(DIALC_BAD_ARGUMENT, "a pointer is null");
  return *pointer;
}

StringRef view(dialc_text text) {
  return text.size == 0 ? StringRef("") : StringRef(&require(text.data), text.size);
}

ReplyOptions replyOptions(dialc_text options) {
  return ReplyOptions(Fields(view(options), ReplyOptions::keys));
}

/// Sets `*handle` to what `make` gives, or else to null.
template <typename Made, typename Make> dialc_status create(Made **handle, char **out, Make make) {
  std::unique_ptr<Made> made;
  dialc_status status = guard(out, [&] {
    require(handle);
    made = std::make_unique<Made>();
    return make(*made);
  });
  if (handle)
    *handle = status == DIALC_OK ? made.release() : nullptr;
  return status;
}

template <typename Object, typename Call>
dialc_status use(Handle<Object> *handle, char **out, Call call) {
  dialc_status status = guard(out, [&] {
    if (!require(handle).object)
      fail(DIALC_BAD_CALL,
           "no call can follow 'end', or an error of the kind 'limit' or 'internal'");
    if constexpr (std::is_void_v<std::invoke_result_t<Call, Object &>>) {
      call(*handle->object);
      return std::string();
    } else {
      return call(*handle->object);
    }
  });
  if (handle && (status == DIALC_LIMIT || status == DIALC_INTERNAL))
    handle->object.reset();
  return status;
}

} // namespace

const char *dialc_version() { return DIALC_VERSION; }
void dialc_free(char *string) { std::free(string); }

dialc_status dialc_compiler_new(dialc_text options, dialc_compiler **compiler, char **out) {
  return create(compiler, out, [&](dialc_compiler &made) {
    static std::once_flag once;
    std::call_once(once, makeLlvmThrow);
    made.object = std::make_shared<const Compiler>(view(options));
    return made.object->warnings();
  });
}

void dialc_compiler_free(dialc_compiler *compiler) { delete compiler; }

dialc_status dialc_prompt(const dialc_compiler *compiler, dialc_text options, char **out) {
  return guard(out, [&] { return require(compiler).object->prompt(view(options)); });
}

dialc_status dialc_check(const dialc_compiler *compiler, dialc_text reply, dialc_text options,
                         char **out) {
  return guard(out,
               [&] { return require(compiler).object->check(view(reply), replyOptions(options)); });
}

dialc_status dialc_plan(const dialc_compiler *compiler, dialc_text reply, dialc_text options,
                        char **out) {
  return guard(out,
               [&] { return require(compiler).object->plan(view(reply), replyOptions(options)); });
}

dialc_status dialc_format(const dialc_compiler *compiler, dialc_text reply, char **out) {
  return guard(out, [&] { return require(compiler).object->format(view(reply)); });
}

dialc_status dialc_graph(const dialc_compiler *compiler, dialc_text reply, dialc_text format,
                         dialc_text options, char **out) {
  return guard(out, [&] {
    return require(compiler).object->graph(view(reply), view(format), view(options));
  });
}

dialc_status dialc_convert(const dialc_compiler *compiler, dialc_text source, dialc_text target,
                           dialc_text options, char **out) {
  return guard(out, [&] {
    return require(compiler).object->convert(view(source), view(target), view(options));
  });
}

dialc_status dialc_test(const dialc_compiler *compiler, dialc_text turn, dialc_text tests,
                        dialc_text options, char **out) {
  return guard(
      out, [&] { return require(compiler).object->test(view(turn), view(tests), view(options)); });
}

dialc_status dialc_diff(const dialc_compiler *compiler, dialc_text before, dialc_text after,
                        dialc_text options, char **out) {
  return guard(out, [&] {
    return require(compiler).object->diff(view(before), view(after), view(options));
  });
}

dialc_status dialc_stream_new(const dialc_compiler *compiler, dialc_text options,
                              dialc_stream **stream, char **out) {
  return create(stream, out, [&](dialc_stream &made) {
    made.compiler = require(compiler).object;
    made.object = std::make_unique<Stream>(*made.compiler, replyOptions(options));
    return std::string();
  });
}

void dialc_stream_free(dialc_stream *stream) { delete stream; }

dialc_status dialc_stream_push(dialc_stream *stream, dialc_text chunk, char **out) {
  return use(stream, out, [&](Stream &own) { return own.push(view(chunk)); });
}

dialc_status dialc_stream_flush(dialc_stream *stream, char **out) {
  return use(stream, out, std::mem_fn(&Stream::flush));
}

dialc_status dialc_stream_end(dialc_stream *stream, char **out) {
  return use(stream, out, [&](Stream &) { return std::exchange(stream->object, {})->end(); });
}

dialc_status dialc_start(const dialc_compiler *compiler, dialc_text reply, dialc_text options,
                         dialc_turn **turn, char **out) {
  return create(turn, out, [&](dialc_turn &made) {
    made.compiler = require(compiler).object;
    made.object = Turn::start(*made.compiler, view(reply), view(options));
    return std::string();
  });
}

dialc_status dialc_resume(const dialc_compiler *compiler, dialc_text saved, dialc_text options,
                          dialc_turn **turn, char **out) {
  return create(turn, out, [&](dialc_turn &made) {
    made.compiler = require(compiler).object;
    made.object = Turn::resume(*made.compiler, view(saved), view(options));
    return std::string();
  });
}

void dialc_turn_free(dialc_turn *turn) { delete turn; }

dialc_status dialc_turn_next(dialc_turn *turn, dialc_time now, char **out) {
  return use(turn, out, [&](Turn &own) { return own.next(now); });
}

dialc_status dialc_turn_answer(dialc_turn *turn, dialc_text node, dialc_text answer, dialc_time now,
                               char **out) {
  return use(turn, out, [&](Turn &own) { own.answer(view(node), view(answer), now); });
}

dialc_status dialc_turn_finish(dialc_turn *turn, dialc_text node, dialc_text result, char **out) {
  return use(turn, out, [&](Turn &own) { own.finish(view(node), view(result)); });
}

dialc_status dialc_turn_returned(dialc_turn *turn, dialc_text node, dialc_text value, char **out) {
  return use(turn, out, [&](Turn &own) { own.returned(view(node), view(value)); });
}

dialc_status dialc_turn_retry(dialc_turn *turn, dialc_text node, char **out) {
  return use(turn, out, [&](Turn &own) { own.retry(view(node)); });
}

dialc_status dialc_turn_fire(dialc_turn *turn, dialc_text event, char **out) {
  return use(turn, out, [&](Turn &own) { own.fire(view(event)); });
}

dialc_status dialc_turn_saved(dialc_turn *turn, char **out) {
  return use(turn, out, std::mem_fn(&Turn::saved));
}

dialc_status dialc_turn_stop(dialc_turn *turn, char **out) {
  return use(turn, out, std::mem_fn(&Turn::stop));
}

dialc_status dialc_turn_context_at(dialc_turn *turn, int64_t version, char **out) {
  return use(turn, out, [&](Turn &own) { return own.contextAt(version); });
}

dialc_status dialc_turn_variables_at(dialc_turn *turn, int64_t version, char **out) {
  return use(turn, out, [&](Turn &own) { return own.variablesAt(version); });
}

dialc_status dialc_turn_state(dialc_turn *turn, char **out) {
  return use(turn, out, std::mem_fn(&Turn::state));
}

dialc_status dialc_turn_nodes(dialc_turn *turn, char **out) {
  return use(turn, out, std::mem_fn(&Turn::nodes));
}

dialc_status dialc_turn_deadline(dialc_turn *turn, char **out) {
  return use(turn, out, std::mem_fn(&Turn::deadline));
}

dialc_status dialc_turn_context(dialc_turn *turn, char **out) {
  return use(turn, out, std::mem_fn(&Turn::context));
}

dialc_status dialc_turn_reply(dialc_turn *turn, char **out) {
  return use(turn, out, std::mem_fn(&Turn::reply));
}

dialc_status dialc_turn_save(dialc_turn *turn, char **out) {
  return use(turn, out, std::mem_fn(&Turn::save));
}

dialc_status dialc_conversation_new(const dialc_compiler *compiler, dialc_text options,
                                    dialc_conversation **chat, char **out) {
  return create(chat, out, [&](dialc_conversation &made) {
    made.compiler = require(compiler).object;
    made.object = std::make_unique<api::Conversation>(*made.compiler, view(options));
    return std::string();
  });
}

void dialc_conversation_free(dialc_conversation *chat) { delete chat; }

dialc_status dialc_conversation_send(dialc_conversation *chat, dialc_text text, char **out) {
  return use(chat, out, [&](api::Conversation &own) { own.send(view(text)); });
}

dialc_status dialc_conversation_answer(dialc_conversation *chat, dialc_text id, dialc_text answer,
                                       dialc_time now, char **out) {
  return use(chat, out, [&](api::Conversation &own) { own.answer(view(id), view(answer), now); });
}

dialc_status dialc_conversation_resume(dialc_conversation *chat, char **out) {
  return use(chat, out, [&](api::Conversation &own) { own.resume(); });
}

dialc_status dialc_conversation_unread(dialc_conversation *chat, dialc_text events, char **out) {
  return use(chat, out, [&](api::Conversation &own) { own.unread(view(events)); });
}

dialc_status dialc_conversation_next(dialc_conversation *chat, dialc_time now, char **out) {
  return use(chat, out, [&](api::Conversation &own) { return own.next(now); });
}

dialc_status dialc_conversation_deadline(dialc_conversation *chat, char **out) {
  return use(chat, out, [&](api::Conversation &own) { return own.deadline(); });
}

dialc_status dialc_conversation_push(dialc_conversation *chat, dialc_text id, dialc_text chunk,
                                     char **out) {
  return use(chat, out, [&](api::Conversation &own) { own.push(view(id), view(chunk)); });
}

dialc_status dialc_conversation_replied(dialc_conversation *chat, dialc_text id, dialc_text text,
                                        char **out) {
  return use(chat, out, [&](api::Conversation &own) { own.replied(view(id), view(text)); });
}

dialc_status dialc_conversation_finish(dialc_conversation *chat, dialc_text id, dialc_text result,
                                       char **out) {
  return use(chat, out, [&](api::Conversation &own) { own.finish(view(id), view(result)); });
}

dialc_status dialc_conversation_returned(dialc_conversation *chat, dialc_text id, dialc_text value,
                                         char **out) {
  return use(chat, out, [&](api::Conversation &own) { own.returned(view(id), view(value)); });
}

dialc_status dialc_conversation_save(dialc_conversation *chat, char **out) {
  return use(chat, out, [&](api::Conversation &own) { return own.save(); });
}

dialc_status dialc_conversation_saved(dialc_conversation *chat, char **out) {
  return use(chat, out, [&](api::Conversation &own) { own.saved(); });
}

dialc_status dialc_conversation_unsaved(dialc_conversation *chat, char **out) {
  return use(chat, out, [&](api::Conversation &own) { own.unsaved(); });
}

dialc_status dialc_conversation_pause(dialc_conversation *chat, char **out) {
  return use(chat, out, [&](api::Conversation &own) { own.pause(); });
}

dialc_status dialc_conversation_stop(dialc_conversation *chat, char **out) {
  return use(chat, out, [&](api::Conversation &own) { own.stop(); });
}

dialc_status dialc_conversation_abandon(dialc_conversation *chat, char **out) {
  return use(chat, out, [&](api::Conversation &own) { own.abandon(); });
}

dialc_status dialc_conversation_context_at(dialc_conversation *chat, int64_t version, char **out) {
  return use(chat, out, [&](api::Conversation &own) { return own.contextAt(version); });
}

dialc_status dialc_conversation_variables_at(dialc_conversation *chat, int64_t version,
                                             char **out) {
  return use(chat, out, [&](api::Conversation &own) { return own.variablesAt(version); });
}
