// toml++, with the one configuration that all of its users in a program must share. It is slow to
// compile, so only .cpp files include this.
#pragma once

#include "Basic/LLVM.h"

#define TOML_EXCEPTIONS 0
// With the parts of keys, this bounds its recursion to what the stack of WebAssembly holds.
#define TOML_MAX_NESTED_VALUES 80
#define TOML_ENABLE_FORMATTERS 0
// toml++ 3.3 asserts what malformed text such as `[.a]` breaks, just before it reports that text.
// Under NDEBUG it would assume the same, so it must not see that macro.
#define TOML_ASSERT(condition) static_assert(true)
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

namespace dialc {

/// As toml::parse, but a key of very many parts is an error, where it would overflow the stack.
toml::parse_result parseToml(StringRef text);

/// The offset after the string that opens at `at`.
size_t skipTomlString(StringRef text, size_t at);

} // namespace dialc
