// How the host's values and settings enter a session. A yes holds only while they stay the same.
#include "Basic/Text.h"
#include "IR/ContextKeys.h"
#include "Session/Fingerprint.h"
#include "Session/Reachability.h"
#include "Session/Session.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"

namespace dialc {
namespace {

Error staleYes(const Graph &graph, NodeId yes, StringRef changed) {
  return failure(graph.describe(yes) + " was answered while " + changed +
                 " had another value, and a yes holds only for the values it was given under");
}

/// A value that the log cannot hold is compared as a setting.
HostSettings asSetting(StringRef key, StringRef json) {
  return {{"'" + key.str() + "'", compactJson(json)}};
}

} // namespace

bool Session::isSame(const Value &known, StringRef json) const {
  return known.json == json ||
         (known.flaw == Flaw::Masked && known.json == options.secrets.maskJson(json));
}

bool Session::usesKey(NodeId step, StringRef key) const {
  std::string variable = variableFor(key);
  std::string parameter = ":" + StringRef(variable).split('_').second.lower();
  std::string text = textValue(*graph[step].item);
  return StringRef(text).contains(variable) ||
         (graph[step].env == Env::Sql && StringRef(text).contains_insensitive(parameter)) ||
         llvm::any_of(values.names.referencesIn(step, text),
                      [&](const ValueReference &reference) { return reference.path == key; });
}

bool Session::changesLoggedValue(StringRef key, StringRef json) const {
  if (auto given = hostValues.find(std::string_view(key)); given != hostValues.end())
    return !given->second.json.empty() && !isSame(given->second, json);
  if (const Context::Entry *entry = values.context.find(key))
    return !isSame(entry->value, json);
  // A new key matters to a command that has so far done without: by a default, or as a parameter.
  return llvm::any_of(graph.allSteps(), [&](NodeId step) { return usesKey(step, key); });
}

bool Session::wouldChange(StringRef key, StringRef json) const {
  return changesLoggedValue(key, json) || !findChangedSetting(asSetting(key, json)).empty();
}

Error Session::set(StringRef key, StringRef json, bool isSecret) {
  if (key.empty() || checkJson(json))
    return failure("a value needs a key, and must be JSON");
  NodeId yes = accepted.empty() ? NodeId() : accepted.begin()->first;
  for (const auto &[node, resolution] : turn.resolutions)
    yes = isYes(graph[node], resolution) ? node : yes;
  if (yes && changesLoggedValue(key, json))
    return staleYes(graph, yes, quote(key));
  Value value{compactJson(json)};
  if (HostSettings setting = asSetting(key, json);
      isSecret || digests.contains(setting.begin()->first) ||
      options.secrets.maskJson(value.json) != value.json)
    if (Error error = useSettings(setting))
      return error;

  auto given = hostValues.find(std::string_view(key));
  if (given == hostValues.end() || !isSame(given->second, value.json) || isSecret) {
    commit({isSecret ? Type::Secret : Type::Set, {}, key.str(), {{}, std::move(value)}});
    return Error::success();
  }
  // A value that is given again replaces its masked form, but not what the turn has set since.
  if (const Context::Entry *entry = values.context.find(key); entry && entry->fromHost)
    values.context.set(key, std::move(value), true);
  return Error::success();
}

/// Part of the stored format. 16 bits show a change, and are too few to single out a password.
std::string Session::digestOf(StringRef name, StringRef value) const {
  if (value.empty())
    return "";
  if (fingerprint.empty())
    fingerprint = fingerprintOf(*graph.envelope);
  llvm::SHA256 hash;
  hash.update(fingerprint + jsonString(name));
  hash.update(value);
  return llvm::toHex(hash.final(), true).substr(0, 4);
}

std::string Session::findChangedSetting(const HostSettings &settings) const {
  for (const auto &[name, value] : settings)
    if (auto earlier = digests.find(name);
        earlier != digests.end() && earlier->second != digestOf(name, value))
      return name;
  return "";
}

NodeId Session::findYesInForce() const {
  if (!accepted.empty())
    return accepted.begin()->first;
  auto mayFire = [&](const Yield &yield) {
    return scheduler.hasFired(yield.event) || scheduler.mayStillResolve(yield.node);
  };
  auto mayStillAct = [&](NodeId node) {
    return (graph[node].steps || graph[node].isProposal) && scheduler.mayStillResolve(node);
  };
  Reachability search(graph);
  for (const auto &[node, resolution] : turn.resolutions)
    if (isYes(graph[node], resolution) && search.reaches(node, mayFire, mayStillAct))
      return node;
  return {};
}

Error Session::useSettings(const HostSettings &settings) {
  // With no question that takes a yes, nothing will be compared.
  if (llvm::none_of(graph.nodes, asksForDecision))
    return Error::success();
  if (std::string changed = findChangedSetting(settings); !changed.empty())
    if (NodeId yes = findYesInForce())
      return staleYes(graph, yes, changed);
  std::string changes = jsonObject([&](JsonWriter &json) {
    for (const auto &[name, value] : settings) {
      std::string digest = digestOf(name, value);
      if (auto earlier = digests.find(name); earlier == digests.end() || earlier->second != digest)
        json.key(name).string(digest);
    }
  });
  if (changes != "{}")
    commit({.type = Type::Settings, .resolution = {.value = {std::move(changes)}}});
  return Error::success();
}

} // namespace dialc
