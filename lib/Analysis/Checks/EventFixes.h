// The fixes that change an `observe` or a `yield`. Each is a guess.
#pragma once

#include "Analysis/Pass.h"

namespace dialc {

/// Gives the yield's event a new name, wherever it is written.
void renameEvent(Diagnostic &diagnostic, const PassContext &context, const Yield &yield,
                 const Twine &newName);

/// Renames it to end in a word that puts it on that side, as in `rollback:declined`.
void spellOutSide(Diagnostic &diagnostic, const PassContext &context, const Yield &yield,
                  Side side);

/// The name that `spellOutSide` gives.
std::string nameOnSide(const Graph &graph, const Yield &yield, Side side);

/// Gives one yield a name of its own, which the observers of the old name then wait for: in its
/// place, or with `keepOthers` as an alternative.
void separateYes(Diagnostic &diagnostic, const PassContext &context, const Yield &yes,
                 StringRef ownName, bool keepOthers);

/// Makes `later` wait until `earlier`, of the same scope, has gone well; and says so in the help.
/// If `earlier` has no name for that, it gets one.
void suggestWaiting(Diagnostic &diagnostic, const PassContext &context, NodeId later,
                    NodeId earlier);

/// Joins the names of the node's `observe` with `|`; and says so in the help, after `reason`.
void suggestEither(Diagnostic &diagnostic, const PassContext &context, NodeId node,
                   StringRef reason);

} // namespace dialc
