// A `[[rule]]`: lib/Review proves it, and this turns a run that breaks it into a test.
#pragma once

#include "Testing/Scenario.h"

namespace dialc {

/// Sets the failures and the counter-example of the verdict, which has the rule's name already.
void judgeRule(TestSubject &subject, const TomlValue &rule, TestVerdict &verdict);

} // namespace dialc
