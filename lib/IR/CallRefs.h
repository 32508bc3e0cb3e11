// `{"$ref": "NAME.path"}`: in a list of calls, a value that an earlier call makes.
#pragma once

#include "IR/Calls.h"

namespace dialc {

bool isRef(const JsonValue &value);
size_t countRefs(const JsonValue &value);

/// Adds a fault for each `$ref`, for arguments that go where nothing would follow one.
void refuseRefs(const JsonValue &arguments, std::vector<CallFault> &faults);

/// Adds a fault for each name in a list of calls that is unknown, later or given twice.
void findDanglingRefs(const JsonValue &arguments, std::vector<CallFault> &faults);

} // namespace dialc
