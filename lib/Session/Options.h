// What a session knows of its host.
#pragma once

#include "Host/Description.h"
#include "Session/Context.h"
#include "Session/Secrets.h"

#include <functional>
#include <set>

namespace dialc {

using Names = std::set<std::string, std::less<>>;

/// What carries out an action. With None, a proposal is a mere suggestion.
enum class ActionRoute : uint8_t { None, Executor, Mcp };

/// What may happen with no question.
struct Allowance {
  /// Envs, and `read-only`. If it is not set, consent to blocks is the host's own business.
  std::optional<Names> envs = Names();
  Names actions;
  /// `envs` covers even a destructive block that nobody has said yes to.
  bool destructive = false;
};

struct SessionOptions {
  /// The context that earlier turns left. The log lacks it, so a restored session needs it again.
  Context inherited;
  Secrets secrets;
  Allowance allowed;
  /// The envs that the host runs with executors of its own, in which nothing is bound.
  Names ownEnvs;
  /// What arguments are checked against; or null.
  std::shared_ptr<const HostDescription> host;
  /// Without this function, no action has a route.
  std::function<ActionRoute(StringRef action)> routeOf;
  /// The environment variables that the steps inherit.
  Variables environment;
  /// The host takes a SaveTask.
  bool saves = false;
  /// The host takes a SyntaxTask.
  bool checksSyntax = false;
  /// The host's events have fired from the start, and `fire` only fires them again.
  bool externalsHaveFired = false;
  /// A `{{name}}` in a command that nothing sets is text.
  bool literalBraces = false;
  /// Steps end by `pretend`, and may start with values unknown.
  bool dryRun = false;
  /// In a dry run, a step or a call whose values are all given is bound, and so can fail, as in a
  /// real run.
  bool bindsGivenValues = false;

  ActionRoute route(StringRef action) const {
    return routeOf ? routeOf(action) : ActionRoute::None;
  }
};

} // namespace dialc
