// The two things that a run asks at the terminal: an answer, and consent.
#pragma once

#include "Executors/Executors.h"
#include "Session/Session.h"
#include "Terminal/Prompter.h"

namespace dialc {

/// For an ask, a suggestion or a delegate. `then` gets nothing if it is left unanswered.
/// An error from `then` is shown, and the question is asked again.
Question questionFor(const Graph &graph, const AskTask &task, Time now,
                     const std::function<Error(std::optional<Resolution>)> &then);

/// Shows the exact commands of the steps, and asks whether they may run.
Question consentFor(const Session &session, const BlockTask &task, const ExecutorOptions &options,
                    const std::function<void(bool)> &then);

} // namespace dialc
