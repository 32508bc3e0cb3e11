#include "IR/NameList.h"

#include "Basic/Scan.h"
#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr auto endsName = [](auto byte) {
  return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r' || byte == ',' ||
         byte == '|' || byte == '+';
};

/// Whether the `+` stands between two names, or between two blanks.
bool joinsNames(StringRef list, size_t plus) {
  if (plus == 0 || plus + 1 == list.size())
    return false;
  char before = list[plus - 1];
  char after = list[plus + 1];
  return (isBlank(before) && after != '+' && (isBlank(after) || !llvm::isDigit(after))) ||
         (!endsName(before) && before != ':' && !endsName(after) && after != ':');
}

} // namespace

SmallVector<ListedName, 4> splitNames(StringRef list, size_t offset) {
  SmallVector<ListedName, 4> names;
  Separator separator = Separator::Plain;
  for (size_t at = 0; at < list.size();) {
    size_t end = at - 1;
    do
      end = findByte(list, end + 1, endsName);
    while (end < list.size() && list[end] == '+' && !joinsNames(list, end));
    if (end > at)
      names.push_back({{list.data() + at, end - at},
                       {offset + at, offset + end},
                       std::exchange(separator, Separator::Plain)});
    if (end < list.size() && !names.empty() && (list[end] == '|' || list[end] == '+'))
      separator = list[end] == '|' ? Separator::Either : Separator::Both;
    at = end + 1;
  }
  return names;
}

SmallVector<ListedName, 4> splitNames(const Attribute &list, StringRef source) {
  SmallVector<ListedName, 4> names = splitNames(list.value, list.valueRange.begin);
  if (list.value.data() == source.data() + list.valueRange.begin)
    return names;
  StringRef written = source.slice(list.valueRange.begin, list.valueRange.end);
  size_t at = 0;
  for (ListedName &name : names) {
    // A decoded name is looked for in what was written; once that fails, the whole list stands in.
    at = written.find(name.text, at);
    size_t begin = list.valueRange.begin + at;
    name.range = at == npos ? list.valueRange : Range(begin, begin + name.text.size());
    at = at == npos ? npos : at + name.text.size();
  }
  return names;
}

} // namespace dialc
