// What the bindings share: a way to call any function of dialc.h by its type.
#pragma once

#include "Api/dialc.h"

#include <cmath>
#include <memory>
#include <tuple>
#include <utility>

/// Each function that returns a status, less its prefix.
// clang-format off
#define DIALC_FUNCTIONS(EACH) \
  EACH(compiler_new) EACH(prompt) EACH(stream_new) EACH(stream_push) EACH(stream_flush) \
  EACH(stream_end) EACH(check) EACH(plan) EACH(format) EACH(graph) EACH(convert) EACH(start) \
  EACH(resume) EACH(turn_next) EACH(turn_answer) EACH(turn_finish) EACH(turn_returned) \
  EACH(turn_retry) EACH(turn_fire) EACH(turn_saved) EACH(turn_stop) EACH(turn_state) \
  EACH(turn_deadline) EACH(turn_context) EACH(turn_context_at) EACH(turn_variables_at) \
  EACH(turn_reply) EACH(turn_save) EACH(test) EACH(diff) EACH(conversation_new) \
  EACH(conversation_send) EACH(conversation_answer) EACH(conversation_resume) \
  EACH(conversation_unread) EACH(conversation_next) EACH(conversation_deadline) \
  EACH(conversation_push) EACH(conversation_replied) EACH(conversation_finish) \
  EACH(conversation_returned) EACH(conversation_save) EACH(conversation_saved) \
  EACH(conversation_unsaved) EACH(conversation_pause) EACH(conversation_stop) \
  EACH(conversation_abandon) EACH(conversation_context_at) EACH(conversation_variables_at) \
  EACH(turn_nodes)
// clang-format on

namespace dialc::binding {

/// Owns one handle. The pointers of the other kinds are null, which the library refuses.
class Handle {
public:
  Handle() = default;
  Handle(const Handle &) = delete;
  Handle &operator=(const Handle &) = delete;
  ~Handle() {
    dialc_compiler_free(get<dialc_compiler>());
    dialc_stream_free(get<dialc_stream>());
    dialc_turn_free(get<dialc_turn>());
    dialc_conversation_free(get<dialc_conversation>());
  }

  template <typename Kind> Kind *&get() { return std::get<Kind *>(pointers); }

private:
  std::tuple<dialc_compiler *, dialc_stream *, dialc_turn *, dialc_conversation *> pointers;
};

/// A `Caller` throws this for an argument that it cannot convert.
struct WrongType {
  const char *message;
};

// What both bindings for JavaScript say.
constexpr const char *expectedText = "expected a string or a Uint8Array";
constexpr const char *expectedHandle = "expected a handle";
constexpr const char *outOfMemory =
    R"({"code":"limit","message":"out of memory","diagnostics":[],"feedback":""})";

inline dialc_time timeOf(double number) {
  if (!(std::abs(number) < 1e18))
    throw WrongType{"expected a time, in milliseconds"};
  return static_cast<dialc_time>(number);
}

struct Result {
  Result() = default;
  Result(const Result &) = delete;
  Result &operator=(const Result &) = delete;
  ~Result() { dialc_free(text); }

  dialc_status status = DIALC_OK;
  char *text = nullptr;
  /// Set if the function makes a handle.
  std::unique_ptr<Handle> made;
};

template <typename Parameter, typename Caller>
Parameter argument(Caller &caller, size_t index, Result &result) {
  using Pointee = std::remove_pointer_t<Parameter>;
  if constexpr (std::is_same_v<Parameter, dialc_text>) {
    return caller.text(index);
  } else if constexpr (std::is_same_v<Parameter, dialc_time>) {
    return caller.time(index);
  } else if constexpr (std::is_same_v<Parameter, char **>) {
    return &result.text;
  } else if constexpr (std::is_pointer_v<Pointee>) {
    result.made = std::make_unique<Handle>();
    return &result.made->get<std::remove_pointer_t<Pointee>>();
  } else {
    return caller.handle(index).template get<std::remove_const_t<Pointee>>();
  }
}

/// No function takes more from its caller.
constexpr size_t mostArguments = 4;

/// Calls the function with what `caller` gives by `text(index)`, `time(index)` and `handle(index)`.
/// `caller.run(isThreadSafe, call)` makes the call itself.
template <typename Caller, typename First, typename... Rest>
void call(dialc_status (*function)(First, Rest...), Caller &caller, Result &result) {
  auto arguments = [&]<size_t... Index>(std::index_sequence<Index...>) {
    return std::tuple{argument<First>(caller, 0, result),
                      argument<Rest>(caller, Index + 1, result)...};
  }(std::index_sequence_for<Rest...>());
  caller.run(std::is_same_v<First, const dialc_compiler *>,
             [&] { result.status = std::apply(function, arguments); });
}

} // namespace dialc::binding
