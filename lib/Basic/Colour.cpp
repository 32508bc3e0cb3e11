#include "Basic/Colour.h"

namespace dialc {

StringRef Painter::codeOf(Colour colour) {
  static constexpr StringRef codes[] = {"\033[1m",    "\033[2m",    "\033[1;31m",
                                        "\033[1;32m", "\033[1;33m", "\033[1;36m"};
  return codes[std::to_underlying(colour)];
}

} // namespace dialc
