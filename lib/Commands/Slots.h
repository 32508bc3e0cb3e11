// What the readers of all envs share in dealing with slots.
#pragma once

#include "Commands/Command.h"

namespace dialc {

ArrayRef<Slot> slotsWithin(ArrayRef<Slot> slots, Range range);

/// A JSON string's content, or any other value as it is written.
std::string valueText(StringRef json);

/// Whether the value is null, or a text of nothing but blanks.
bool isEmptyValue(StringRef json);

/// The first fault or unsafe slot, as the reason why a command cannot be bound.
Error refuseToBind(const CommandFacts &facts);

/// Reports each `$DIAL_NAME`, for an env in which nothing expands variables.
void reportContextVariables(StringRef text, CommandFacts &facts);

} // namespace dialc
