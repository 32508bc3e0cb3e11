// toml++, with the one configuration that all of its users in a program must share. It is slow to
// compile, so only .cpp files include this.
#pragma once

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
// toml++ 3.3 asserts what malformed text such as `[.a]` breaks, just before it reports that text.
// Under NDEBUG it would assume the same, so it must not see that macro.
#define TOML_ASSERT(condition) static_assert(true)
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")
