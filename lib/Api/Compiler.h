// What the C API does with one whole text.
#pragma once

#include "Api/Fields.h"
#include "Basic/JsonWriter.h"
#include "Frontend/Config.h"
#include "Frontend/ValidTurn.h"
#include "Session/Secrets.h"

#include <mutex>

namespace dialc::api {

/// The options that decide whether one reply is ok, besides the compiler's own.
struct ReplyOptions {
  static constexpr StringRef keys = "externals envelope strict values secrets context";

  ReplyOptions() = default;
  explicit ReplyOptions(const Fields &fields);

  std::vector<std::string> externals;
  /// The keys that the host gives a value.
  std::vector<std::string> suppliedKeys;
  std::optional<unsigned> envelope;
  std::optional<bool> strict;
  /// What the feedback must not repeat.
  Secrets secrets;
};

/// A compiler is immutable, so threads may share one.
class Compiler {
public:
  explicit Compiler(StringRef options);

  /// Each member returns what the function of that name in dialc.h does.
  std::string warnings() const;
  std::string prompt(StringRef options) const;
  std::string check(StringRef reply, const ReplyOptions &options) const;
  std::string plan(StringRef reply, const ReplyOptions &options) const;
  std::string format(StringRef reply) const;
  std::string graph(StringRef reply, StringRef format, StringRef options) const;
  std::string convert(StringRef source, StringRef target, StringRef options) const;
  std::string test(StringRef turn, StringRef tests, StringRef options) const;
  std::string diff(StringRef before, StringRef after, StringRef options) const;

  /// The result points into `reply`.
  Compilation compileReply(StringRef reply, const ReplyOptions &options) const;
  /// The turn that `start` takes in place of a reply with errors, if there is one.
  std::optional<Compilation> mend(const Compilation &faulty, const ReplyOptions &options) const;
  /// Whether the reply is ok.
  bool accepts(const Compilation &compilation, const ReplyOptions &options) const;
  /// Fails the call unless the reply is ok, and has one envelope.
  void requireTurn(const Compilation &compilation, const ReplyOptions &options) const;
  /// `context` is a JSON object.
  std::string conversationPrompt(StringRef context) const;
  const Settings &settings() const { return config.settings; }

private:
  void describeHost(const Fields &fields);
  static Compilation compile(Input input, const ReplyOptions &options, const Settings &base);
  void writeVerdict(JsonWriter &json, const Compilation &compilation,
                    const ReplyOptions &options) const;

  Config config;
  std::vector<std::string> hostWarnings;
  /// A reply with a warning is not ok.
  bool strict = false;
  /// The part of a conversation's prompt that never changes. It is made on first use.
  mutable std::string promptStart;
  mutable std::once_flag hasPromptStart;
};

/// Fails the call with the compilation's diagnostics. `reason` stands in for them, if they do not
/// say why.
[[noreturn]] void refuse(const Compilation &compilation, const Twine &reason = {},
                         const Secrets &secrets = {});

} // namespace dialc::api
