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

  std::filesystem::path workingFolder() const { return folder / "work"; }

private:
  BashResult start(StringRef text, ArrayRef<StringRef> flags,
                   ArrayRef<std::string> variables) const;

  std::filesystem::path folder;
};

} // namespace dialc
