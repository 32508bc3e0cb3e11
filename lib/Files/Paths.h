// What a path says without its file being read.
#pragma once

#include "Frontend/Input.h"

namespace dialc {

/// With no `.` or `..`; links are not followed.
std::string absolutePath(StringRef path);

/// Relative to the working folder, which code hosts take to be the root of the repository.
std::string repositoryPath(StringRef name);

/// With exactly one slash at its end.
inline std::string withSlash(StringRef folder) { return folder.rtrim('/').str() + "/"; }

constexpr StringRef dialEndings[] = {".dial", ".dial.xml"};
constexpr StringRef wuceEndings[] = {".wuce", ".wuce.json", ".wuce.xml"};

/// The ending that makes the name a DIAL or a WUCE file's; empty if it has none.
StringRef dialEnding(StringRef path);
StringRef wuceEnding(StringRef path);

/// What the name's ending says that the file holds.
InputKind kindOfName(StringRef path);

} // namespace dialc
