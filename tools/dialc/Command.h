// What the commands share: how they are called, how they end, and their common flags.
#pragma once

#include "Driver/Compilation.h"

#include "llvm/Support/CommandLine.h"

namespace dialc {

namespace cl = llvm::cl;

enum class Exit : uint8_t { Fine, Faults, Trouble, Waiting };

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
inline Expected<Exit> exitAfter(Error error, Exit exit = Exit::Fine) {
  return error ? Expected<Exit>(std::move(error)) : exit;
}

/// The category of every flag that help shows.
cl::cat shown();

void printTrouble(const Twine &message);

/// The flags of every command that reads DIAL.
struct InputFlags {
  cl::list<std::string> externals{"external", cl::value_desc("NAME"), shown(),
                                  cl::desc("An event that the host fires (may repeat)")};
  cl::opt<unsigned> envelope{"envelope", cl::value_desc("N"), shown(),
                             cl::desc("Take only the Nth envelope of a file")};
  cl::opt<uint64_t> joinBudget{"join-budget", cl::value_desc("STEPS"), shown(),
                               cl::desc("How long to search for dead joins in an envelope")};
  cl::opt<bool> strict{"strict", shown(), cl::desc("Fail on warnings too")};

  Expected<Options> options() const;
  bool fails(size_t errors, size_t warnings) const { return errors > 0 || (strict && warnings > 0); }
};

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

/// Reads and compiles a file. It is an error if it lacks the envelope that the options choose.
Expected<Compilation> compileFile(StringRef path, const Options &options);

} // namespace dialc
