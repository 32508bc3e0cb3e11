#include "IR/CallRefs.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

void forEachRef(const JsonValue &value, function_ref<void(const JsonValue &)> visit) {
  if (isRef(value))
    visit(value);
  for (const JsonValue &member : value.members)
    forEachRef(member, visit);
}

/// The name or number of a call; empty for a `$ref` of JSON Schema's, which is data here.
StringRef callNamedBy(const JsonValue &ref) {
  StringRef target = ref.members[0].string;
  bool isForeign = target.find_first_of("#/{") != npos || endsWith(target, ".json");
  return isForeign ? StringRef() : target.split('.').first;
}

/// In other lists an `as` may well repeat, as that of a page's preloads does.
bool isListOfCalls(const JsonValue &list) {
  bool found = false;
  for (const JsonValue &call : list.members) {
    found |= call.find("command") != nullptr;
    if (!isRef(call))
      forEachRef(call, [&](const JsonValue &ref) { found |= !callNamedBy(ref).empty(); });
  }
  return found;
}

void checkList(const JsonValue &list, std::vector<CallFault> &faults) {
  auto report = [&](const JsonValue &place, const Twine &message, StringRef help) {
    if (faults.size() < maxViolations)
      faults.push_back(
          {{list.key.str(), place.written, message.str(), help.str()}, Code::DanglingRef});
  };
  llvm::StringMap<size_t> numbers;
  for (size_t index = 0; index < list.members.size(); ++index)
    if (const JsonValue *name = list.members[index].find("as");
        name && name->isString() && !numbers.try_emplace(name->string, index + 1).second)
      report(*name,
             "call " + Twine(numbers[name->string]) + " is already named " + quote(name->string),
             "give each call a name of its own");
  for (size_t index = 0; index < list.members.size(); ++index)
    forEachRef(list.members[index], [&](const JsonValue &ref) {
      StringRef name = callNamedBy(ref);
      size_t number = numbers.lookup(name);
      if (!name.empty() && number == 0 && name.getAsInteger(10, number))
        report(ref.members[0], "no call of this list is named " + quote(name),
               R"(give an earlier call that name in "as", or use its number, counted from 1)");
      else if (number > index)
        report(ref.members[0],
               "call " + Twine(index + 1) + " can use only an earlier call, and " + quote(name) +
                   " is call " + Twine(number),
               "put the call that makes the value first; 0 is the state before the list");
    });
}

} // namespace

bool isRef(const JsonValue &value) {
  return value.members.size() == 1 && value.members[0].key == "$ref" && value.members[0].isString();
}

size_t countRefs(const JsonValue &value) {
  size_t count = 0;
  forEachRef(value, [&](const JsonValue &) { ++count; });
  return count;
}

void refuseRefs(const JsonValue &arguments, std::vector<CallFault> &faults) {
  forEachRef(arguments, [&](const JsonValue &ref) {
    if (faults.size() < maxViolations)
      faults.push_back(
          {{ref.key.str(), ref.members[0].writtenKey, "an MCP server cannot fill in a '$ref'",
            "write the value itself, or a {{reference}} to it"}});
  });
}

void findDanglingRefs(const JsonValue &arguments, std::vector<CallFault> &faults) {
  for (const JsonValue &member : arguments.members)
    if (!member.isArray())
      findDanglingRefs(member, faults);
    else if (isListOfCalls(member))
      checkList(member, faults);
}

} // namespace dialc
