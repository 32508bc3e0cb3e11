// What the commands share: how they are called, how they end, and their common flags.
#pragma once

#include "Basic/Failure.h"
#include "Basic/Text.h"

#include "llvm/Support/CommandLine.h"

namespace dialc {

namespace cl = llvm::cl;

enum class Exit : uint8_t { Success, Faults, Error, Waiting };

struct Invocation {
  StringRef name;
  StringRef summary;
  ArrayRef<const char *> arguments;

  /// Sets the flags that exist by now. A command declares its own as local variables first.
  Error parse() const;
};

/// An error is printed, and is exit 2.
#define COMMAND(id, ...) Expected<Exit> run##id(const Invocation &invocation);
#include "Commands.def"
#undef COMMAND

/// `exit`, unless the command's last step failed.
inline Expected<Exit> exitAfter(Error error, Exit exit = Exit::Success) {
  return error ? Expected<Exit>(std::move(error)) : exit;
}

/// The category of every flag that help shows.
cl::cat shown();

/// The parts of a flag's KEY=VALUE. `shownAs` is how a message names the flag.
Expected<std::pair<StringRef, StringRef>> splitAssignment(StringRef text, const Twine &shownAs);

void printError(const Twine &message);
void printWarning(const Twine &message);

struct OutputFlag : cl::opt<std::string> {
  OutputFlag()
      : opt("o", cl::value_desc("FILE"), cl::init("-"), shown(),
            cl::desc("Write the result to FILE, whole or not at all")) {}
};

struct JobsFlag : cl::opt<unsigned> {
  explicit JobsFlag(StringRef description = "Use N threads (default: one for each core)",
                    unsigned initial = 0)
      : opt("j", cl::Prefix, cl::value_desc("N"), cl::init(initial), shown(),
            cl::desc(description)) {}
};

} // namespace dialc
