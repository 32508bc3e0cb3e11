// The results of a turn as a DIAL envelope, for the model's next turn. Output and answers stand
// only inside JSON payloads, so they can never be read as markup.
#pragma once

#include "Frontend/Compilation.h"
#include "Session/Record.h"
#include "Session/Secrets.h"

namespace dialc {

struct ReplyStyle {
  /// The most bytes of the whole reply. One text keeps a quarter of that. With 0, all is kept.
  size_t limit = 64 << 10;
  /// The person has written something else, so the questions that are open will have no answer.
  bool isSuperseded = false;
  /// The blocks to which the person has refused consent.
  std::set<NodeId> declined;
};

/// As JSON: the output as it is if it is JSON that fits in a reply, and else as a string.
std::string resultOf(const StepRecord &step);
/// Why a step or an action failed.
std::string errorOf(const StepRecord &step);

std::string replyTo(const Record &record, const ReplyStyle &style = {});

/// For a turn that runs nothing: its diagnostics, and `problem` if the host has a reason of its
/// own. `host` may be null.
std::string replyToRefused(const Compilation &compilation, const HostDescription *host,
                           const Secrets &secrets, StringRef problem = {},
                           const ReplyStyle &style = {});

} // namespace dialc
