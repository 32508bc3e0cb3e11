#include "Session/HostValues.h"

#include "Basic/Document.h"
#include "Basic/Text.h"
#include "Session/Fingerprint.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"

namespace dialc {
namespace {

/// libpq takes from these what a connection string leaves out.
constexpr StringRef postgresVariables =
    "PGHOST PGHOSTADDR PGPORT PGDATABASE PGUSER PGSERVICE PGSERVICEFILE PGOPTIONS";
/// Common programs choose their server or account by these, though no command names them.
constexpr StringRef programVariables =
    "DATABASE_URL MYSQL_HOST REDIS_URL KUBECONFIG DOCKER_HOST DOCKER_CONTEXT GIT_DIR GH_REPO "
    "AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION CLOUDSDK_CORE_PROJECT TF_WORKSPACE";
/// These variables differ from one shell to the next.
constexpr StringRef volatileVariables[] = {"_", "PWD", "OLDPWD", "SHLVL", "PATH"};

/// Calls `visit` with each name after a `$`, and each that is all of a Python string.
void forEachNamedVariable(StringRef text, Env env, function_ref<void(StringRef)> visit) {
  StringRef openers = env == Env::Python ? "$'\"" : "$";
  for (size_t at = text.find_first_of(openers); at != npos;
       at = text.find_first_of(openers, at + 1)) {
    StringRef rest = text.substr(at + 1);
    rest.consume_front("{");
    StringRef name = rest.take_while(isIdentifierByte);
    if (!name.empty() && !llvm::isDigit(name[0]) &&
        (text[at] == '$' || rest.substr(name.size(), 1) == text.substr(at, 1)))
      visit(name);
  }
}

} // namespace

void addVariableSettings(Env env, StringRef command, const Variables &environment,
                         HostSettings &settings) {
  auto add = [&](StringRef name) {
    auto found = environment.find(std::string_view(name));
    if (!llvm::is_contained(volatileVariables, name))
      settings["$" + name.str()] = found == environment.end() ? "" : found->second;
  };
  if (env != Env::Sql)
    forEachNamedVariable(command, env, add);
  if (env != Env::Http)
    forEachWord(postgresVariables, add);
  if (env != Env::Http && env != Env::Sql)
    forEachWord(programVariables, add);
}

void HostValues::noteChange(std::string name) {
  ++changes;
  changed = std::move(name);
}

void HostValues::apply(const LogEntry &entry) {
  const Value &value = entry.resolution.value;
  if (entry.type == LogEntry::Type::Settings) {
    Json listed = Json::parse(value.json, nullptr, false);
    for (const auto &item : listed.items()) {
      std::string digest = item.value().is_string() ? item.value().get<std::string>() : "";
      std::string &known = digests.try_emplace(item.key(), digest).first->second;
      if (std::exchange(known, digest) != digest)
        noteChange(item.key());
    }
    return;
  }
  // The digest of a secret shows its changes. A replay cannot compare one with what came before it.
  bool isNewSecret = entry.type == LogEntry::Type::Secret && secretKeys.insert(entry.key).second;
  if ((isNewSecret || entry.type == LogEntry::Type::Set) &&
      isChangedBy(entry.key, isNewSecret ? "" : value.json))
    noteChange(quote(entry.key));
  values[entry.key] = value;
  if (!value.json.empty()) {
    lostSecrets.erase(entry.key);
    return context.set(entry.key, value, true);
  }
  // A replayed secret has no value, and its key is the host's all the same.
  lostSecrets.insert(entry.key);
  context.set(entry.key, {jsonString(Secrets::maskFor(entry.key)), Flaw::Masked}, true);
}

bool HostValues::isSame(const Value &known, StringRef json) const {
  return isSameJson(known.json, json) ||
         (known.flaw == Flaw::Masked && known.json == secrets.maskJson(json));
}

bool HostValues::has(StringRef key, StringRef json) const {
  auto given = values.find(std::string_view(key));
  return given != values.end() && isSame(given->second, json);
}

bool HostValues::isChangedBy(StringRef key, StringRef json) const {
  if (!hasStarted)
    return false;
  if (auto given = values.find(std::string_view(key)); given != values.end())
    return !given->second.json.empty() && !isSame(given->second, json);
  if (const Context::Entry *entry = context.find(key))
    return !isSame(entry->value, json);
  // A new key matters to a command that has so far done without: by a default, or as a parameter.
  return llvm::any_of(graph.allSteps(), [&](NodeId step) { return binder.usesKey(step, key); });
}

bool HostValues::needsDigest(StringRef key, StringRef json) const {
  return digests.contains("'" + key.str() + "'") || secrets.mask(json) != json;
}

StringRef HostValues::findLostSecret(NodeId step) const {
  for (const std::string &key : lostSecrets)
    if (binder.usesKey(step, key))
      return key;
  return {};
}

const std::string &HostValues::fingerprint() const {
  if (knownFingerprint.empty())
    knownFingerprint = fingerprintOf(*graph.envelope);
  return knownFingerprint;
}

/// The digest is part of the stored format. Its 16 bits show a change, and are too few to single
/// out a password.
std::string HostValues::digestOf(StringRef name, StringRef value) const {
  if (value.empty())
    return "";
  llvm::SHA256 hash;
  hash.update(fingerprint() + jsonString(name));
  hash.update(value);
  return llvm::toHex(hash.final(), true).substr(0, 4);
}

std::string HostValues::findChangedSetting(const HostSettings &settings) const {
  for (const auto &[name, value] : settings)
    if (auto earlier = digests.find(name);
        earlier != digests.end() && earlier->second != digestOf(name, value))
      return name;
  return "";
}

std::string HostValues::newDigestsOf(const HostSettings &settings) const {
  HostSettings fresh;
  for (const auto &[name, value] : settings) {
    std::string digest = digestOf(name, value);
    if (auto earlier = digests.find(name); earlier == digests.end() || earlier->second != digest)
      fresh[name] = std::move(digest);
  }
  return fresh.empty() ? "" : toText(fresh);
}

} // namespace dialc
