// toml++, with the one configuration that all of its users in a program must share. It is slow to
// compile, so only .cpp files include this.
#pragma once

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>
