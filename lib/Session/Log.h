// The events of a session, which are also its saved form. docs/formats.md has the format.
#pragma once

#include "Basic/Failure.h"
#include "Session/Record.h"

namespace dialc {

/// One event of a session, with secrets masked.
struct LogEntry {
  enum class Type : uint8_t {
    /// The host gave `key` the value of `resolution`.
    Set,
    /// The host gave `key` a value that is not to be kept.
    Secret,
    /// The value of `resolution` is an object, with the digest of each setting that has changed.
    Settings,
    /// The host fired the event `key`.
    Fire,
    Start,
    Deadline,
    /// The action of an accepted proposal has started.
    Call,
    /// The person said yes to a proposal, with these arguments.
    Accept,
    /// If there is a `key`, the resolution sets it, or unsets it.
    Resolve,
    /// The step cannot run, and so its block runs none.
    Refuse,
  };

  Type type;
  NodeId node;
  std::string key;
  Resolution resolution;
  Time deadline = 0;
  /// The entry comes from another reading of the turn: the node has started whatever it now waits
  /// for, or the block has ended whatever steps it now has left.
  bool isForced = false;
};

/// An entry in the log of a turn that this one corrects.
struct EarlierEntry {
  /// Not set if this turn lacks its node or its outcome.
  std::optional<LogEntry> entry;
  /// The full id of its node.
  std::string node;
  /// It is about a step or an action, which must not run twice.
  bool recordsEffect = false;
};

/// One line of JSON, with no line end.
std::string toJson(const Graph &graph, const LogEntry &entry);

/// Checks the entry's form, and that the turn has its node and outcome.
Expected<LogEntry> readLogEntry(const Graph &graph, NodeIndex &index, StringRef json);

EarlierEntry readEarlierEntry(const Graph &graph, NodeIndex &index, StringRef json);

} // namespace dialc
