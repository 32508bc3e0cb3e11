// The flags of every command that reads DIAL, and the reading itself.
#pragma once

#include "ConfigFlags.h"
#include "Files/FileSearch.h"
#include "Files/Paths.h"
#include "Frontend/ValidTurn.h"
#include "Report/Format.h"

namespace dialc {

class InputFlags {
public:
  enum class Takes : uint8_t { OneFile, Paths };

  explicit InputFlags(Takes takes)
      : paths(cl::Positional, cl::desc(takes == Takes::OneFile ? "FILE" : "PATH..."), shown()) {}

  /// Parses the command line, and fills in `settings` from it and from the configuration file.
  /// `output` is the flag that says where the result goes, unless that may be the input itself.
  Error parse(const Invocation &invocation, const OutputFlag *output);

  /// It is an error if writing to `output` would replace one of the files, or a file of settings.
  Error protectFrom(StringRef output, ArrayRef<std::string> files) const;

  /// Prints the folders that cannot be read. It is an error to find nothing.
  Expected<FoundFiles> findFiles(function_ref<bool(StringRef)> wanted, StringRef purpose) const;
  /// It is an error if the file lacks the envelope that `--envelope` names.
  Expected<Compilation> compile(StringRef path) const { return compile(path, settings); }
  Expected<Compilation> compile(StringRef path, const Settings &chosen) const;
  /// It is an error too if a Markdown document holds no DIAL.
  Expected<Compilation> compileOnlyFile() const;

  bool fails(const Totals &totals) const { return totals.fails(strict); }
  /// Prints the diagnostics to standard error, and returns whether they stop the command.
  bool report(const Compilation &compilation) const;

  Config config;
  Settings &settings = config.settings;
  /// What a `.md` file is to this command.
  InputKind markdownKind = InputKind::Reply;
  cl::list<std::string> paths;
  cl::opt<bool> strict{"strict", shown(), cl::desc("Fail on warnings too")};

private:
  cl::list<std::string> externals{"external", cl::value_desc("NAME"), shown(),
                                  cl::desc("An event that the host fires (may repeat)")};
  cl::opt<unsigned> envelope{"envelope", cl::value_desc("N"), shown(),
                             cl::desc("Take only the Nth envelope of a file")};
  cl::opt<uint64_t> joinBudget{"join-budget", cl::value_desc("STEPS"), shown(),
                               cl::desc("How long to search for dead joins in an envelope")};
  cl::list<std::string> ignores{
      "ignore", cl::value_desc("CODE"), cl::CommaSeparated, shown(),
      cl::desc("Turn a code off (may repeat); only check can turn off an error")};
  cl::opt<bool> noInline{"no-inline", shown(), cl::desc("Obey no '<!-- dialc: ... -->' comment")};
  ConfigFlags configFlags;
  cl::list<std::string> catalogs{"catalog", cl::value_desc("FILE"), shown(),
                                 cl::desc("Add WUCE actions from FILE (may repeat)")};
  cl::opt<std::string> stdinName{"stdin-name", cl::value_desc("NAME"), shown(),
                                 cl::desc("Treat standard input as the file NAME")};
};

/// For `convert` and `run`, which work on one envelope.
Error requireOneEnvelope(const Compilation &compilation);

/// Diagnostics as text for standard error.
std::string render(const Source &source, ArrayRef<Diagnostic> diagnostics);

/// Replaces the file with the text, saved as the source was. `-` is standard output.
Error save(StringRef path, StringRef text, const Encoding &encoding);
/// Likewise, for the path that the text was read from.
Error saveInPlace(StringRef path, StringRef text, const Encoding &encoding);

} // namespace dialc
