// What `dialc_diff` does.
#pragma once

#include "Api/Compiler.h"

namespace dialc::api {

/// Fails the call if either text is not ok.
std::string diff(const Compiler &compiler, StringRef before, StringRef after, StringRef options);

} // namespace dialc::api
