// What a host offers its model: actions, envs, inputs, delegates and renders.
#pragma once

#include "Basic/Failure.h"
#include "Host/Violations.h"

#include <deque>
#include <map>

namespace dialc {

struct HostAction {
  HostAction(const JsonValue &tool, const JsonValue &inputSchema, Patterns &patterns,
             const UnknownMembers &unknownMembers);

  StringRef name;
  StringRef description;
  bool isReadOnly;
  /// True unless its hints say that it only reads, or only adds.
  bool isDestructive;
  /// The entry of the tool list.
  const JsonValue &tool;
  ArgumentSchema schema;
  /// The host's setting, which may be made after the action is read.
  const UnknownMembers &unknownMembers;
  /// Its `outputSchema`, if it has a sound one.
  std::optional<ArgumentSchema> output;
};

/// Once filled in, a description may be shared as const, among threads too. A part with no value is
/// not described, and so allows anything.
class HostDescription {
public:
  /// Names, each with what it is for.
  using Names = std::map<std::string, std::string, std::less<>>;

  /// A fault in a file is an error, which its author can correct. A server's tools replace saved
  /// ones of the same name, and a fault in one makes only that tool unusable.
  enum class ListedBy : uint8_t { File, Server };

  HostDescription() = default;
  HostDescription(const HostDescription &) = delete;
  HostDescription &operator=(const HostDescription &) = delete;

  /// Reads the result of MCP's `tools/list`, a JSON-RPC response that holds it, or its bare array.
  /// An error, and a warning about a keyword, starts with "ORIGIN:LINE:COLUMN: ".
  Error addActions(StringRef json, StringRef origin, ListedBy listedBy = ListedBy::File);

  bool describesActions() const { return !documents.empty(); }
  /// In the order in which they were added.
  ArrayRef<const HostAction *> actions() const { return listed; }
  const HostAction *findAction(StringRef name) const;
  /// Why a tool that a server lists is no action; empty for any other name.
  StringRef whyUnusable(StringRef name) const;
  /// One for each unusable tool and each keyword that is not enforced, since the last call.
  std::vector<std::string> takeWarnings() { return std::exchange(warnings, {}); }

  UnknownMembers unknownMembers = UnknownMembers::Refuse;
  std::optional<Names> envs;
  /// The values that the host supplies.
  std::optional<Names> inputs;
  std::optional<Names> delegates;
  std::optional<Names> renders;

private:
  struct Document {
    std::string text;
    JsonValue root;
  };

  std::optional<SchemaRemark> addAction(const JsonValue &tool, bool mayReplace,
                                        std::vector<SchemaRemark> &unenforced);
  void addServerTools(const JsonValue &tools, std::vector<SchemaRemark> &unenforced);

  std::deque<Document> documents;
  Patterns patterns;
  std::deque<HostAction> storage;
  std::vector<const HostAction *> listed;
  /// Indices into `listed`.
  llvm::DenseMap<StringRef, size_t> indices;
  std::map<StringRef, std::string> unusable;
  std::vector<std::string> warnings;
};

/// A result of `tools/list` with these entries, one on each line.
std::string toolListOf(ArrayRef<std::string> tools);

/// Whether a step's env is `mcp` or `mcp:NAME`.
inline bool isMcpEnv(StringRef env) { return env == "mcp" || startsWith(env, "mcp:"); }

/// The name of a tool that several servers have: "SERVER.TOOL".
inline std::string qualifiedName(StringRef server, StringRef tool) {
  return (server + "." + tool).str();
}

} // namespace dialc
