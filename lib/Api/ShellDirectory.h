// How a `cd` reaches the next step, when the host runs the shell and the library touches no file.
#pragma once

#include "Session/Session.h"

namespace dialc::api {

/// Whether the node is a shell step that ends in `cd`, and another step waits for it.
bool reportsDirectory(const Session &session, NodeId node);

/// The bound script. It starts in the directory that it inherits, and if it reports its own, that
/// is the end of its output.
std::string scriptWithDirectories(const Session &session, const StepTask &task);

/// Removes the report from the end of the output, and returns its directory.
std::optional<StringRef> takeDirectoryReport(StringRef &output);

} // namespace dialc::api
