// The fixes that change an `observe` or a `yield`. Each is a guess.
#pragma once

#include "Analysis/Pass.h"

namespace dialc {

/// The last word of a name that fires on that side of the node.
StringRef wordFor(const Node &node, Side side);

/// What a name is about, for a message to build better names on: "order" of `order:kept`.
std::string subjectOf(StringRef name);

/// Gives the yield's event a new name, wherever it is written.
void renameEvent(Diagnostic &diagnostic, const PassContext &context, const Yield &yield,
                 const Twine &newName);

/// Renames it to end in a word that puts it on that side, as in `rollback:declined`.
void spellOutSide(Diagnostic &diagnostic, const PassContext &context, const Yield &yield,
                  Side side);

/// Renames a name that is negative by a guess so that it says so; the help offers both sides.
void suggestSides(Diagnostic &diagnostic, const PassContext &context, const Yield &yield);

/// Renames it to end in an option's value; and says so in the help, before `otherwise`.
void suggestOptionName(Diagnostic &diagnostic, const PassContext &context, const Yield &yield,
                       StringRef value, StringRef otherwise);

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
