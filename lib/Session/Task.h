// What a session asks of its host.
#pragma once

#include "Commands/Command.h"
#include "Session/Log.h"

#include <variant>

namespace dialc {

/// An act's texts, with values filled in and secrets masked.
struct Content {
  struct Payload {
    const Item *item;
    std::string text;
  };

  std::string text;
  std::vector<Payload> payloads;
  /// One for each option.
  std::vector<std::string> labels;
};

/// An inform, acknowledge, phatic or declare. It has resolved already.
struct ShowTask {
  NodeId node;
  Content content;
  /// A declare had no effect, since the host has set its key.
  bool overruled = false;
};

/// An ask, a suggest or a delegate, which waits for `Session::answer`.
struct AskTask {
  NodeId node;
  Content content;
  std::optional<Time> deadline;
  /// For a proposal that the host can carry out: its arguments as JSON, filled in and masked.
  std::string arguments;
  /// The host has allowed its action, and may answer `selected` without asking.
  bool isAllowed = false;
};

/// A block that waits for `Session::permit`, or `Session::refuse`.
struct BlockTask {
  NodeId node;
  /// The steps that have not resolved in this run of the block.
  std::vector<NodeId> steps;
  /// The steps' envs that the host has not allowed. If there are any, a person must consent.
  std::vector<std::string> needsConsent;
};

/// A step's `env` by the name that the turn uses, under which the host may have an executor.
StringRef writtenEnvOf(const Node &step);

/// A value that a command names.
struct NamedValue {
  /// As between the braces. A preview has `{{name}}` or `$DIAL_NAME`.
  std::string name;
  std::string json;
};

/// Named or bound values as one object, in which a name that comes again stands once.
template <typename Values> void writeValues(JsonWriter &json, const Values &values) {
  std::set<StringRef> seen;
  json.object([&] {
    for (const auto &value : values)
      if (seen.insert(value.name).second)
        json.key(value.name).raw(value.json);
  });
}

/// A step that has started, and waits for `Session::finish`.
struct StepTask {
  NodeId node;
  /// The step started before the session was restored, with unknown effect. Nothing below is set.
  /// The host may `finish` it, `retry` it or leave it.
  bool interrupted = false;
  /// As written, and the places of the references in it.
  std::string text;
  std::vector<Slot> slots;
  /// One for each slot, and then one for each reference in a payload. In a dry run, neither they
  /// nor anything below is set.
  std::vector<NamedValue> values;
  /// What a built-in executor runs.
  BoundCommand command;
  /// For an executor of the host's own: the text with the values in it, and the payloads as JSON.
  std::string filled;
  std::vector<std::string> payloads;
  /// For an `mcp` step: its arguments as JSON, filled in and checked.
  std::string arguments;
  /// Empty for the host's own working folder.
  std::string directory;
};

/// An accepted proposal, which waits for `Session::finish`. Its result is the output.
struct ActionTask {
  NodeId node;
  /// As for a step. There are no arguments then.
  bool interrupted = false;
  StringRef action;
  /// JSON, filled in and checked.
  std::string arguments;
};

using Task = std::variant<ShowTask, AskTask, BlockTask, StepTask, ActionTask>;

} // namespace dialc
