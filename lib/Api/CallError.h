// Why a call of the C API fails. It is thrown inside lib/Api, and caught where the call came in.
#pragma once

#include "Api/dialc.h"
#include "Basic/Failure.h"

namespace dialc::api {

struct CallError {
  dialc_status status;
  std::string message;
  /// A JSON array.
  std::string diagnostics = "[]";
  std::string feedback;
};

[[noreturn]] inline void fail(dialc_status status, const Twine &message) {
  throw CallError{status, message.str()};
}

inline void orFail(dialc_status status, Error error) {
  if (error)
    fail(status, llvm::toString(std::move(error)));
}

template <typename Result> Result orFail(dialc_status status, Expected<Result> result) {
  orFail(status, result.takeError());
  return std::move(*result);
}

} // namespace dialc::api
