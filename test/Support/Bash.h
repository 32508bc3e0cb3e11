// Real bash, as the judge of what dialc makes of a shell step.
#pragma once

#include "Commands/Command.h"

#include <filesystem>

namespace dialc {

/// One slot for each `{{v}}`, and a number's for each `{{n}}`.
std::vector<Slot> markedSlots(StringRef text);

struct BashResult {
  int status;
  std::string output, errors;
  /// What the script handed on.
  std::string directory;
};

/// Runs bash in a scratch folder, which lasts as long as this does.
class Bash {
public:
  Bash();
  ~Bash();
  Bash(const Bash &) = delete;
  Bash &operator=(const Bash &) = delete;

  /// `bash -n`: nothing runs.
  BashResult parse(StringRef text) const;
  /// In an empty working folder.
  BashResult run(const BoundCommand &command) const;

  /// Binds each of the script's marked slots to the value, and runs it. If it is refused, the
  /// status is `refused` and the errors say why.
  BashResult runStep(const Twine &script, StringRef value = "") const;
  static constexpr int refused = -100;

  std::filesystem::path workingFolder() const { return folder / "work"; }

private:
  BashResult start(StringRef text, ArrayRef<StringRef> flags,
                   ArrayRef<std::string> variables) const;

  std::filesystem::path folder;
};

} // namespace dialc
