// Loads Xerces, and with it a team's own XSD.
#pragma once

#include "Basic/Failure.h"
#include "Schema/XmlSchema.h"

namespace dialc {

/// It is an error too if the schema declares neither `dial` nor `wuce`.
Expected<std::unique_ptr<XmlSchema>> loadSchema(StringRef path);

} // namespace dialc
