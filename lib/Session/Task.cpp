#include "Session/Task.h"

#include "Schema/Vocabulary.h"

namespace dialc {

StringRef writtenEnvOf(const Node &step) { return valueOrDefault(*step.item, "env"); }

} // namespace dialc
