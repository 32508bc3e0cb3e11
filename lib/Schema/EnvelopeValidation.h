// Holds a whole envelope to a team's own XSD.
#pragma once

#include "Basic/Diagnostic.h"
#include "Schema/XmlSchema.h"
#include "Syntax/Tree.h"

namespace dialc {

/// The name of the root element that the schema must declare to judge such an envelope.
inline StringRef rootNameOf(Language language) {
  return nameOf(language == Language::Dial ? Tag::Dial : Tag::Wuce);
}

/// The schema sees the envelope as dialc read it, so the source need not be XML. Reports each fault
/// at its element or attribute in the source, and returns whether there was none.
bool validateEnvelope(XmlSchema &schema, const Item &envelope, Language language,
                      Diagnostics &diagnostics);

/// Whether the code is a verdict of the built-in vocabulary, which a team's schema takes over.
bool isVocabularyCode(Code code);

} // namespace dialc
