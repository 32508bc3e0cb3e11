#include "Testing/Rewriting.h"

#include "Frontend/TomlParser.h"

namespace dialc {
namespace {

/// Whether it is written after one `KEY =`, and not by headers or dotted keys.
bool isOneValue(const TomlValue &value) {
  const TomlValue &first = value.isArray() && !value.members.empty() ? value.members[0] : value;
  return !first.isTable() || first.isInline;
}

} // namespace

TestRewriter::TestRewriter(const TestFile &file)
    : newline(file.source.text.contains("\r\n") ? "\r\n" : "\n"), text(file.source.text) {
  if (!text.empty() && text.back() != '\n')
    text += newline;
}

size_t TestRewriter::lineStart(size_t offset) const {
  return StringRef(text).take_front(offset).rfind('\n') + 1;
}

size_t TestRewriter::lineEnd(size_t offset) const { return text.find('\n', offset) + 1; }

std::string TestRewriter::commentsIn(Range range) const {
  StringRef part = StringRef(text).slice(range.begin, range.end);
  std::string lines;
  for (size_t at = 0; (at = part.find_first_of("#\"'", at)) != npos;)
    if (part[at] == '#') {
      size_t begin = std::exchange(at, part.find_first_of("\r\n", at));
      lines += part.slice(begin, at).str() + "\n";
    } else {
      at = skipTomlString(part, at);
    }
  return lines;
}

void TestRewriter::addStatements(const TomlValue &value, Statements &statements) const {
  size_t &end = statements[lineStart(value.range.begin)];
  end = std::max(end, lineEnd(isOneValue(value) ? value.range.end : value.range.begin));
  if (!isOneValue(value))
    for (const TomlValue &member : value.members)
      addStatements(member, statements);
}

void TestRewriter::add(Range range, StringRef lines) {
  edits.push_back({range, replaceAll(lines, "\n", newline)});
}

void TestRewriter::remove(const TomlValue &value) {
  Statements statements;
  addStatements(value, statements);
  for (auto [begin, end] : statements)
    add({begin, end}, commentsIn({begin, end}));
}

void TestRewriter::replace(const TomlValue &value, StringRef toml, const TomlValue &statement) {
  size_t above = lineStart(statement.range.begin);
  add({above, above}, commentsIn(value.range));
  add(value.range, toml);
}

void TestRewriter::extend(const TomlValue &test, StringRef lines) {
  Statements statements;
  addStatements(test, statements);
  // The test's own keys stand between its header and that of its first subtable.
  auto subtable = std::find_if(std::next(statements.begin()), statements.end(),
                               [&](auto own) { return text[skipBlanks(text, own.first)] == '['; });
  size_t end = std::prev(subtable)->second;
  add({end, end}, lines);
}

void TestRewriter::append(StringRef test) {
  add({text.size(), text.size()}, (text.empty() && edits.empty() ? "" : "\n") + test.str());
}

/// In a list with comments, each id that stays keeps its place beside its comment.
void TestRewriter::correctList(const TomlValue &list, StringRef correction) {
  if (list.members.empty() || commentsIn(list.range).empty())
    return replace(list, correction, list);
  std::vector<TestFailure> faults;
  TomlValue right = readToml(tomlMember("ids", correction), faults);
  Names lacking;
  for (const TomlValue &id : right.membersOf("ids"))
    lacking.insert(id.text);
  for (const TomlValue &id : list.members) {
    if (lacking.erase(id.text) > 0)
      continue;
    add(id.range, "");
    size_t after = skipBlanks(text, id.range.end);
    while (text[after] == '#')
      after = skipBlanks(text, lineEnd(after));
    if (text[after] == ',')
      add({after, text.find_first_not_of(' ', after + 1)}, "");
  }
  size_t first = list.members.front().range.begin;
  StringRef indent = StringRef(text).slice(lineStart(first), first);
  for (const TomlValue &id : right.membersOf("ids"))
    if (lacking.contains(id.text))
      add({first, first}, tomlString(id.text) + (isAllBlank(indent) ? ",\n" + indent.str() : ", "));
}

void TestRewriter::correctTable(const TomlValue &test, const TomlValue &table,
                                ArrayRef<Mismatch> mismatches) {
  auto isLocal = [&](const Mismatch &mismatch) {
    return mismatch.correction.empty() ? !table.isInline : isOneValue(*mismatch.entry);
  };
  if (llvm::all_of(mismatches, isLocal)) {
    for (const Mismatch &mismatch : mismatches)
      if (mismatch.correction.empty())
        remove(*mismatch.entry);
      else
        replace(*mismatch.entry, mismatch.correction, table.isInline ? table : *mismatch.entry);
    return;
  }
  std::vector<std::string> members;
  for (const TomlValue &entry : table.members) {
    bool isWrong = !mismatches.empty() && mismatches.front().entry == &entry;
    if (std::string toml = isWrong ? mismatches.front().correction : tomlOfJson(entry.toJson());
        !toml.empty())
      members.push_back(tomlMember(entry.key, toml));
    mismatches = mismatches.drop_front(isWrong ? 1 : 0);
  }
  if (table.isInline && !members.empty())
    return replace(table, tomlTable(members), table);
  remove(table);
  if (!members.empty())
    extend(test, tomlMember(table.key, tomlTable(members)) + "\n");
}

void TestRewriter::correct(const TomlValue &test, ArrayRef<Mismatch> mismatches) {
  while (!mismatches.empty()) {
    const TomlValue &expectation = *mismatches.front().expectation;
    ArrayRef<Mismatch> own = mismatches.take_while(
        [&](const Mismatch &mismatch) { return mismatch.expectation == &expectation; });
    if (expectation.isTable())
      correctTable(test, expectation, own);
    else
      correctList(expectation, own.front().correction);
    mismatches = mismatches.drop_front(own.size());
  }
}

std::string TestRewriter::apply() {
  llvm::stable_sort(edits, [](const Edit &a, const Edit &b) {
    return std::pair(a.range.begin, a.range.end) < std::pair(b.range.begin, b.range.end);
  });
  return applyEdits(text, edits);
}

} // namespace dialc
