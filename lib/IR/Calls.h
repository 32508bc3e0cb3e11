// Calls of the host's actions: a proposal, which is a suggest with an `action`, and an `mcp` step.
#pragma once

#include "Basic/Codes.h"
#include "Host/Arguments.h"
#include "IR/Graph.h"

namespace dialc {

struct Call {
  StringRef action;
  /// The payload, declare or step whose text is the arguments; null if there are none.
  const Item *holder = nullptr;
  /// The declare that is, or holds, the holder.
  const Item *declare = nullptr;
  /// It has an array of cards to choose from.
  bool hasCards = false;
};

/// `next` is the act after the item, or null.
std::optional<Call> callOf(const Item &item, const Item *next);
std::optional<Call> callOf(const Graph &graph, NodeId node);

/// Whether a `context-key` says that its declare holds arguments.
inline bool isArgumentsKey(StringRef key) { return endsWith(key, "Suggestion"); }

/// Whether the node is a declare that holds a proposal's arguments, and so sets no context key.
bool declaresArguments(const Graph &graph, NodeId node);

/// What the reply calls a proposal: its `id`, or else `sg-N`.
std::string replyIdOf(const Graph &graph, NodeId suggest);

/// The holder's decoded text, or `{}`. It may be a view of `buffer`.
StringRef writtenArguments(const Call &call, std::string &buffer);

/// The arguments of a checked call as compact JSON, with each bare `{{reference}}` in quotes.
std::string argumentsOf(const Call &call);

/// The `action` of a proposal or a step; empty if there is none.
inline StringRef actionOf(const Node &node) { return node.item->value("action"); }

/// The server that an `mcp:NAME` step names; empty for any other node.
StringRef serverOf(const Node &node);

/// Null if there is no host, or it has no such action. `server` may be empty.
const HostAction *findAction(const HostDescription *host, StringRef name, StringRef server = {});

/// Whether the node is an `mcp` step whose action no hint shows to destroy nothing.
bool isDestructiveCall(const Graph &graph, NodeId node, const Options &options);

/// What may stand in arguments for a value that is known only later.
struct Placeholders {
  /// `{{reference}}`: until the values are filled in.
  bool references = false;
  /// `{"$ref": "…"}`: unless the call goes to an MCP server.
  bool refs = true;
};

struct CallFault : ArgumentFault {
  /// UnknownAction, InvalidArguments, DanglingRef or Limit.
  Code code = Code::InvalidArguments;
  /// The arguments are no JSON object at all.
  bool isUnreadable = false;
};

/// The help has the nearest name, and so has the replacement, without quotes.
std::optional<CallFault> checkActionName(const HostDescription *host, StringRef name,
                                         StringRef server, Speller &speller);

/// Each `place` is a view of `arguments`. With no action, only their form is checked.
std::vector<CallFault> checkArguments(const HostAction *action, StringRef arguments,
                                      Placeholders placeholders, Speller &speller);

/// Both checks: for an edit, for filled-in arguments, and for the reply to a refused turn.
std::vector<CallFault> checkCall(const HostDescription *host, StringRef action, StringRef arguments,
                                 Placeholders placeholders, StringRef server = {});

/// Gives JSON for a string that holds `{{`: the value, if the string is one reference and no more;
/// and else the string with its references filled in.
using ValueSource = function_ref<Expected<std::string>(StringRef text)>;

/// Fills the references of valid JSON. Where the action wants a string and the value is none, or
/// the other way round, the value is converted if it can be. A value that would add a `$ref`
/// is an error. `action` may be null.
Expected<std::string> fillArguments(const HostAction *action, StringRef arguments,
                                    ValueSource valueOf);

} // namespace dialc
