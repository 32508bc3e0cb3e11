#include "Basic/Colour.h"

#include <cstdlib>
#include <unistd.h>

namespace dialc {

std::string Painter::operator()(Colour colour, const Twine &text) const {
  static constexpr const char *codes[] = {"1", "2", "1;31", "1;32", "1;33", "1;36"};
  return enabled
             ? (Twine("\033[") + codes[static_cast<size_t>(colour)] + "m" + text + "\033[0m").str()
             : text.str();
}

bool isCapableTerminal(int descriptor) {
  return isatty(descriptor) && StringRef(std::getenv("TERM")) != "dumb";
}

bool wantsColour(int descriptor) {
  return StringRef(std::getenv("NO_COLOR")).empty() && isCapableTerminal(descriptor);
}

} // namespace dialc
