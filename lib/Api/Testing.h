// `dialc_test`: the tests of one turn, with no file.
#pragma once

#include "Api/Compiler.h"

namespace dialc::api {

std::string test(const Compiler &compiler, StringRef turn, StringRef tests, StringRef options);

} // namespace dialc::api
