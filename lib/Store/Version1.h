// Reads the state file of dialc 0.1, which is JSON Lines.
#pragma once

#include "Session/Log.h"
#include "Store/Tables.h"

namespace dialc {

/// Adds all that the text holds to empty tables. `path` is for messages. A last line that a crash
/// cut short is no record.
Error importVersion1(StringRef text, StringRef path, Tables &tables);

/// dialc 0.1 fired other names, so it may have started a node that would now wait, or ended a block
/// without a step that would now start. This marks such entries of one log as forced.
class Version1Entries {
public:
  /// Takes each entry in order, with the JSON that it was read from.
  void upgrade(LogEntry &entry, StringRef json);

private:
  std::set<NodeId> running;
};

/// What a file of version 1 calls the turn. Some text is now laid out differently.
std::string version1FingerprintOf(const Item &envelope);

} // namespace dialc
