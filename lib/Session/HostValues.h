// The values and settings that the host has given in a turn, so that a change shows.
#pragma once

#include "Session/Binder.h"

namespace dialc {

/// What decides where a turn's commands act, beside its values: a database, an executor, an
/// environment variable. The names are those that messages use. An unset one has an empty value.
using HostSettings = std::map<std::string, std::string>;

class HostValues {
public:
  HostValues(const Graph &graph, const Binder &binder, Context &context, const Secrets &secrets)
      : graph(graph), binder(binder), context(context), secrets(secrets) {}

  /// Takes a Set, a Secret or a Settings entry.
  void apply(const LogEntry &entry);
  /// From now on, a change may matter to something that was shown.
  void noteStart() { hasStarted = true; }
  /// Rises with each change since then.
  uint32_t version() const { return changes; }
  /// What changed last, as a message names it.
  const std::string &lastChange() const { return changed; }

  /// Whether the log has this value for the key.
  bool has(StringRef key, StringRef json) const;
  /// Whether the value would change what a question or a command that has started means.
  bool isChangedBy(StringRef key, StringRef json) const;
  /// Whether the log cannot hold the value, which is then compared as a setting.
  bool needsDigest(StringRef key, StringRef json) const;
  /// The name of a setting that an earlier run had with another value; or empty.
  std::string findChangedSetting(const HostSettings &settings) const;
  /// The value of a Settings entry; empty if the log has all of them.
  std::string newDigestsOf(const HostSettings &settings) const;
  /// A secret of an earlier run that the step uses, and that was not given again; or empty.
  StringRef findLostSecret(NodeId step) const;
  const std::string &fingerprint() const;

private:
  bool isSame(const Value &known, StringRef json) const;
  std::string digestOf(StringRef name, StringRef value) const;
  void noteChange(std::string name);

  const Graph &graph;
  const Binder &binder;
  Context &context;
  const Secrets &secrets;
  std::map<std::string, Value, std::less<>> values;
  Names secretKeys, lostSecrets;
  /// The last digest of each setting, by name.
  std::map<std::string, std::string> digests;
  mutable std::string knownFingerprint;
  bool hasStarted = false;
  uint32_t changes = 0;
  std::string changed;
};

/// Adds the environment variables that a command of this env is known to read.
void addVariableSettings(Env env, StringRef command, const Variables &environment,
                         HostSettings &settings);

} // namespace dialc
