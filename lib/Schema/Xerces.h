// Xerces' reading of the compiled-in schemas. It is started on first use, which takes longer than
// checking a hundred turns.
#pragma once

#include "Syntax/Tree.h"

#include <xercesc/framework/psvi/XSModel.hpp>

namespace dialc {

StringRef schemaText(Language language);
xercesc::XSModel &modelOf(Language language);

/// Whether the value belongs to the schema's simple type of that name. Any thread may ask.
bool askXerces(Language language, StringRef type, StringRef value);

} // namespace dialc
