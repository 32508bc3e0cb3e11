// Reads an `http` step, in any of its three forms, into options that make curl send one request.
#pragma once

#include "Basic/Failure.h"

#include <optional>
#include <vector>

namespace dialc {

struct HttpRequest {
  struct Option {
    /// The long name, without dashes. None of them makes curl read or write a file.
    StringRef name;
    std::optional<std::string> value;
  };

  /// http or https.
  std::string url;
  std::vector<Option> options;
  std::optional<std::string> body;
};

Expected<HttpRequest> parseHttpStep(StringRef text);

} // namespace dialc
