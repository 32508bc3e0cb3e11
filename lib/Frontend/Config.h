// What a .dialc.toml says. The caller supplies its text, and that of the files that it names.
#pragma once

#include "Basic/Failure.h"
#include "Basic/Source.h"
#include "Frontend/PathPattern.h"
#include "Frontend/Settings.h"

namespace dialc {

struct Config {
  Settings settings;
  /// Paths and patterns are relative to this folder, which is absolute and ends in a slash.
  std::string root;
  std::vector<PathPattern> excludes;
  std::vector<std::pair<PathPattern, std::vector<std::string>>> externalsByPath;
  /// The command for each `env`.
  std::map<std::string, std::string> executors;
  /// Whether the user named the file, rather than dialc finding it.
  bool wasNamed = false;

  /// What `settings.options.host` points to.
  std::shared_ptr<HostDescription> host;

  /// The host's description, to add to before anything is compiled. The first call makes it.
  HostDescription &editHost();
  /// The events that `[externals]` gives to the file.
  std::vector<std::string> externalsOf(StringRef absolutePath) const;
  /// Whether `exclude` matches the file or folder itself.
  bool isExcluded(StringRef absolutePath, bool isFolder) const;
  /// Whether it matches the file, or a folder on the way to it.
  bool excludesFile(StringRef absolutePath) const;
};

/// Gives the UTF-8 text of a file that a configuration names.
using TextReader = function_ref<Expected<Source>(StringRef path)>;

/// Adds to `config`, whose `root` is already set. An error names its place in the source.
Error parseConfig(const Source &source, TextReader readText, Config &config);
Error addCatalog(const Source &source, Settings &settings);

/// No severity turns the code off.
Error setSeverity(StringRef code, std::optional<Severity> severity, Settings &settings);

} // namespace dialc
