// The options by which the caller says how its turns run.
#pragma once

#include "Api/Compiler.h"
#include "Session/Session.h"

namespace dialc::api {

struct HostOptions {
  static constexpr StringRef keys =
      "values secrets allow allowActions allowDestructive executors actions handles environment "
      "fired jobs literalBraces replyLimit";

  HostOptions(const Compiler &compiler, const Fields &fields);

  struct Given {
    std::string key, json;
    bool isSecret;
  };

  /// Less what depends on the turn: the inherited context, and the envs that are the host's own.
  SessionOptions session;
  /// The secrets come first.
  std::vector<Given> values;
  /// What the host can run. If one is not set, it can run all.
  std::optional<Names> executors, actions;
  std::vector<std::string> fired;
  size_t jobs = SIZE_MAX;
  /// Where one of these is not set, a saved turn keeps its own.
  std::optional<bool> allowDestructive, literalBraces;
  std::optional<int> replyLimit;
  bool hasEnvironment = false;
  /// The host takes `cancel` tasks.
  bool cancels = false;
};

} // namespace dialc::api
