// dialc.h for WebAssembly. tools/node/wasm.js writes each call's arguments into the frame, and
// reads the result from it.
#include "Api/Binding.h"

#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <optional>

using namespace dialc::binding;

namespace {

/// All members are doubles, so that JavaScript needs one view and sees no address as negative.
struct Frame {
  /// The kinds of an argument. Any other is 0.
  static constexpr double textKind = 1, numberKind = 2, handleKind = 3;
  struct Argument {
    double kind;
    /// A text's address, a number, or a handle's address.
    double value;
    double size;
  };
  std::array<Argument, mostArguments> arguments;
  double text, size, made;
} frame;

/// In place of a status. Its error is a plain message.
constexpr int wrongType = -1;

template <typename Pointee> Pointee *pointerAt(double address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): JavaScript holds addresses as numbers.
  return reinterpret_cast<Pointee *>(static_cast<uintptr_t>(address));
}

double addressOf(const void *pointer) {
  return static_cast<double>(reinterpret_cast<uintptr_t>(pointer));
}

struct Caller {
  dialc_text text(size_t index) const {
    const Frame::Argument &argument = frame.arguments.at(index);
    if (argument.kind != Frame::textKind)
      throw WrongType{expectedText};
    return {pointerAt<char>(argument.value), static_cast<size_t>(argument.size)};
  }

  dialc_time time(size_t index) const {
    const Frame::Argument &argument = frame.arguments.at(index);
    return timeOf(argument.kind == Frame::numberKind ? argument.value : NAN);
  }

  Handle &handle(size_t index) const {
    const Frame::Argument &argument = frame.arguments.at(index);
    if (argument.kind != Frame::handleKind)
      throw WrongType{expectedHandle};
    return *pointerAt<Handle>(argument.value);
  }

  template <typename Call> void run(bool, Call call) { call(); }
};

int deliver(int status, const char *text, const Handle *made = nullptr) {
  frame.text = addressOf(text);
  frame.size = static_cast<double>(std::strlen(text));
  frame.made = addressOf(made);
  return status;
}

/// It lives until the next call, by when JavaScript has copied its text.
std::optional<Result> lastResult;

template <typename Function> int invoke(Function function) {
  Caller caller;
  Result &result = lastResult.emplace();
  try {
    call(function, caller, result);
    if (!result.text)
      throw std::bad_alloc();
    return deliver(result.status, result.text,
                   result.status == DIALC_OK ? result.made.release() : nullptr);
  } catch (const WrongType &error) {
    return deliver(wrongType, error.message);
  } catch (const std::bad_alloc &) {
    return deliver(DIALC_LIMIT, outOfMemory);
  }
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): dialc.h names them.
#define EXPORT(name) extern "C" __attribute__((export_name(name)))
#define BIND(name)                                                                                 \
  EXPORT("dialc_" #name) int call_##name() { return invoke(dialc_##name); }
DIALC_FUNCTIONS(BIND)
// NOLINTEND(readability-identifier-naming)

EXPORT("frame") double frameAddress() { return addressOf(&frame); }

/// Gives 0 if memory has run out.
EXPORT("allocate") double allocate(double size) {
  return size < UINT32_MAX ? addressOf(std::malloc(static_cast<size_t>(size) + 1)) : 0;
}

EXPORT("release") void release(double address) { std::free(pointerAt<char>(address)); }

EXPORT("drop") void drop(double handle) { delete pointerAt<Handle>(handle); }
