// One compiled file, in another language.
#pragma once

#include "Basic/Failure.h"
#include "Frontend/Compilation.h"

namespace dialc {

enum class Target : uint8_t { Dial, JsonWuce, XmlWuce };

struct Converted {
  /// Useless if the compilation now has errors.
  std::string text;
  /// The actions that the catalog lacks, as "DOMAIN TYPE", once for each step.
  std::vector<std::string> unmapped;
};

/// Adds its diagnostics to the compilation, which must have one graph and no errors. `block` is the
/// id of the block to take to WUCE, or empty.
Expected<Converted> convert(Compilation &compilation, Target target, StringRef block,
                            const Settings &settings);

} // namespace dialc
