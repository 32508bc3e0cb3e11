// What a session asks of its host.
#pragma once

#include "Commands/Command.h"
#include "Session/Log.h"

#include <variant>

namespace dialc {

class SqlStep;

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
  /// The host has allowed its action, and may answer with `unaskedYes`.
  bool isAllowed = false;
};

/// A block that waits for `Session::permit`. A dry run gets one for every block.
struct BlockTask {
  NodeId node;
  /// The steps that have not resolved in this run of the block.
  std::vector<NodeId> steps;
  /// The envs of the steps that need a person's consent.
  std::vector<std::string> envs;
  /// Why they do: an env is not allowed, or a step destroys data and nobody has said yes.
  bool hasUnlistedEnv = false;
  bool isDestructive = false;
};

struct Script {
  NodeId step;
  std::string text;
};

/// A block whose Python scripts wait for `Session::checked`. None of them is to be run.
struct SyntaxTask {
  NodeId node;
  std::vector<Script> scripts;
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
  /// As written, and the places of the references in it.
  std::string text;
  std::vector<Slot> slots;
  /// One for each slot, and then one for each reference in a payload. In a dry run, neither they
  /// nor anything below is set.
  std::vector<NamedValue> values;
  /// What a built-in executor runs.
  BoundCommand command;
  /// For a `sql` step: what gives each database its statements.
  std::shared_ptr<const SqlStep> sql;
  /// For an executor of the host's own: the text with the values in it, and the payloads as JSON.
  std::string filled;
  std::vector<std::string> payloads;
  /// For an `mcp` step: its arguments as JSON, filled in and checked.
  std::string arguments;
  /// Empty for the host's own working folder.
  std::string directory;
  /// The version of the context that the step sees.
  size_t contextVersion = 0;
};

/// An accepted proposal, which waits for `Session::finish`. Its result is the output.
struct ActionTask {
  NodeId node;
  StringRef action;
  /// JSON, filled in and checked.
  std::string arguments;
  size_t contextVersion = 0;
};

/// A step or an action that started before the session was restored, with unknown effect. The host
/// may `finish` it, `retry` it or leave it.
struct InterruptedTask {
  NodeId node;
};

/// The host is to give up the node's task, if it has one. It may still `finish` a step or an
/// action.
struct CancelTask {
  enum class Reason : uint8_t { Expired, Withdrawn, Stopped };
  NodeId node;
  Reason reason;
};

/// The host is to store the log, and then call `Session::saved`.
struct SaveTask {
  /// Never set.
  NodeId node;
  /// A step or an action starts next, so the log must be on the disk.
  bool precedesWork = false;
};

using Task = std::variant<ShowTask, AskTask, SyntaxTask, BlockTask, StepTask, ActionTask,
                          InterruptedTask, CancelTask, SaveTask>;

inline NodeId nodeOf(const Task &task) {
  return std::visit([](const auto &own) { return own.node; }, task);
}

} // namespace dialc
