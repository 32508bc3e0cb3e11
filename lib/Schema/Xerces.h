// The two things that dialc asks of Xerces.
#pragma once

#include "Schema/Vocabulary.h"

namespace dialc {

/// `xsd` must stand alone: nothing that it refers to is opened.
Vocabulary loadVocabulary(StringRef xsd);

/// Whether the value belongs to the type. Any thread may ask.
bool askXerces(const ValueType &type, StringRef value);

} // namespace dialc
