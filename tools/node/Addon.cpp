// dialc.h for Node. Each function takes strings and handles, and returns a string, [handle,
// string], or [status, error]. It keeps no state, so workers may load it.
//
// It never throws: Node ends the process if it frees a handle while an exception is on its way out.
#include "Api/Binding.h"
#include "Utf16.h"

#include <node_api.h>

#include <array>
#include <cmath>
#include <string>

using namespace dialc::binding;

namespace {

/// In place of a status. Its error is a plain message.
constexpr int wrongType = -1;

class Caller {
public:
  Caller(napi_env env, napi_callback_info info) : env(env) {
    size_t count = arguments.size();
    napi_get_cb_info(env, info, &count, arguments.data(), nullptr, nullptr);
  }

  dialc_text text(size_t index) {
    std::string &bytes = texts.at(index);
    if (!readString(arguments[index], bytes) && !readBytes(arguments[index], bytes))
      throw WrongType{expectedText};
    return {bytes.data(), bytes.size()};
  }

  dialc_time time(size_t index) {
    double number = NAN;
    napi_get_value_double(env, arguments.at(index), &number);
    return timeOf(number);
  }

  Handle &handle(size_t index) {
    void *data = nullptr;
    if (napi_get_value_external(env, arguments.at(index), &data) != napi_ok)
      throw WrongType{expectedHandle};
    return *static_cast<Handle *>(data);
  }

  template <typename Call> void run(bool, Call call) { call(); }

  napi_value deliver(Result &result) {
    if (!result.text)
      throw std::bad_alloc();
    napi_value text = stringOf(result.text);
    if (result.status != DIALC_OK)
      return failure(result.status, text);
    return result.made ? pairOf(wrap(std::move(result.made)), text) : text;
  }

  napi_value failure(int status, const char *message) {
    napi_value text = nullptr;
    napi_create_string_latin1(env, message, NAPI_AUTO_LENGTH, &text);
    return failure(status, text);
  }

private:
  napi_value stringOf(std::string_view bytes) {
    std::u16string units = toUtf16(bytes);
    napi_value string = nullptr;
    // Only ASCII has as many units as bytes. It fails if the string is too long for JavaScript.
    if ((units.size() == bytes.size()
             ? napi_create_string_latin1(env, bytes.data(), bytes.size(), &string)
             : napi_create_string_utf16(env, units.data(), units.size(), &string)) != napi_ok)
      throw std::bad_alloc();
    return string;
  }

  bool readString(napi_value value, std::string &bytes) {
    std::array<char16_t, 4096> start;
    size_t size = 0;
    if (napi_get_value_string_utf16(env, value, start.data(), start.size(), &size) != napi_ok)
      return false;
    if (size < start.size() - 1) {
      bytes = toUtf8({start.data(), size});
      return true;
    }
    napi_get_value_string_utf16(env, value, nullptr, 0, &size);
    std::u16string units(size, 0);
    napi_get_value_string_utf16(env, value, units.data(), size + 1, nullptr);
    bytes = toUtf8(units);
    return true;
  }

  /// A copy, since another thread could change a shared buffer.
  bool readBytes(napi_value value, std::string &bytes) {
    napi_typedarray_type type{};
    size_t size = 0;
    void *data = nullptr;
    if (napi_get_typedarray_info(env, value, &type, &size, &data, nullptr, nullptr) != napi_ok ||
        type != napi_uint8_array)
      return false;
    bytes.assign(static_cast<const char *>(data), size);
    return true;
  }

  /// The collector is told roughly what the handle holds, so that it runs before they pile up.
  napi_value wrap(std::unique_ptr<Handle> handle) {
    size_t weight = 16 << 10;
    for (const std::string &text : texts)
      weight += text.size() * 8;
    auto finalize = [](napi_env env, void *data, void *hint) {
      delete static_cast<Handle *>(data);
      int64_t total = 0;
      napi_adjust_external_memory(env, -reinterpret_cast<intptr_t>(hint), &total);
    };
    napi_value external = nullptr;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the hint is a number.
    if (napi_create_external(env, handle.get(), finalize, reinterpret_cast<void *>(weight),
                             &external) != napi_ok)
      throw std::bad_alloc();
    std::ignore = handle.release();
    int64_t total = 0;
    napi_adjust_external_memory(env, static_cast<int64_t>(weight), &total);
    return external;
  }

  napi_value failure(int status, napi_value text) {
    napi_value number = nullptr;
    napi_create_int32(env, status, &number);
    return pairOf(number, text);
  }

  napi_value pairOf(napi_value first, napi_value second) {
    napi_value pair = nullptr;
    napi_create_array_with_length(env, 2, &pair);
    napi_set_element(env, pair, 0, first);
    napi_set_element(env, pair, 1, second);
    return pair;
  }

  napi_env env;
  std::array<napi_value, mostArguments> arguments{};
  std::array<std::string, mostArguments> texts;
};

template <auto Function> napi_value bound(napi_env env, napi_callback_info info) {
  Caller caller(env, info);
  try {
    Result result;
    call(Function, caller, result);
    return caller.deliver(result);
  } catch (const WrongType &error) {
    return caller.failure(wrongType, error.message);
  } catch (const std::bad_alloc &) {
    return caller.failure(DIALC_LIMIT, outOfMemory);
  }
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): Node names them.
extern "C" {

/// At a numbered version, Node frees handles only when the event loop turns, so a long synchronous
/// loop would keep them all. The functions called here are all in version 1.
NAPI_MODULE_EXPORT int32_t node_api_module_get_api_version_v1() {
  return NAPI_VERSION_EXPERIMENTAL;
}

NAPI_MODULE_EXPORT napi_value napi_register_module_v1(napi_env env, napi_value exports) {
#define DESCRIBE(name)                                                                             \
  {.utf8name = #name, .method = bound<dialc_##name>, .attributes = napi_enumerable},
  const napi_property_descriptor functions[] = {DIALC_FUNCTIONS(DESCRIBE)};
  napi_define_properties(env, exports, std::size(functions), functions);
  return exports;
}
}
// NOLINTEND(readability-identifier-naming)
