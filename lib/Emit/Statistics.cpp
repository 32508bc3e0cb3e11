#include "Emit/Statistics.h"

#include "Basic/JsonWriter.h"

#include "llvm/ADT/SmallSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace dialc {
namespace {

using Counts = Statistics::Counts;
using Row = std::vector<std::string>;

constexpr StringRef standingNames[] = {"ok", "mendable", "refused"};

/// The code that most inputs have comes first.
std::vector<Code> codesOf(const Counts &counts) {
  std::vector<Code> codes;
  llvm::append_range(codes, llvm::make_first_range(counts.codes));
  llvm::sort(codes, [&](Code a, Code b) {
    return std::pair(counts.codes.at(b).inputs, infoOf(a).name) <
           std::pair(counts.codes.at(a).inputs, infoOf(b).name);
  });
  return codes;
}

/// Adds one group's count and share to each row.
void addColumns(std::vector<Row> &rows, std::string title, const Counts &counts,
                ArrayRef<Code> codes) {
  auto row = rows.begin();
  auto add = [&](std::string count, std::string share) {
    row->push_back(std::move(count));
    (row++)->push_back(std::move(share));
  };
  auto addShare = [&](size_t count) {
    double share =
        static_cast<double>(count) / static_cast<double>(std::max<size_t>(counts.inputs(), 1));
    add(std::to_string(count), llvm::formatv("{0:P1}", share));
  };
  add(std::move(title), "");
  add(std::to_string(counts.inputs()), "");
  llvm::for_each(counts.standings, addShare);
  for (Code code : codes)
    addShare(counts.codes.contains(code) ? counts.codes.at(code).inputs : 0);
}

void writeRows(raw_ostream &out, ArrayRef<Row> rows) {
  std::vector<size_t> widths(rows.front().size());
  for (const Row &row : rows)
    for (auto [width, cell] : llvm::zip(widths, row))
      width = std::max(width, displayWidth(cell));
  for (const Row &row : rows) {
    std::string line = row[0] + std::string(widths[0] - row[0].size(), ' ');
    for (size_t column = 1; column < row.size(); ++column)
      line += std::string(2 + widths[column] - displayWidth(row[column]), ' ') + row[column];
    out << StringRef(line).rtrim() << '\n';
  }
}

void writeCounts(JsonWriter &json, const Counts &counts) {
  json.key("total").number(static_cast<int64_t>(counts.inputs()));
  for (auto [name, count] : llvm::zip(standingNames, counts.standings))
    json.key(name).number(static_cast<int64_t>(count));
  json.key("codes").object([&] {
    for (Code code : codesOf(counts))
      json.key(infoOf(code).name).object([&] {
        json.key("inputs").number(static_cast<int64_t>(counts.codes.at(code).inputs));
        json.key("diagnostics").number(static_cast<int64_t>(counts.codes.at(code).diagnostics));
      });
  });
}

} // namespace

void Statistics::Counts::add(const Counts &other) {
  for (auto [own, count] : llvm::zip(standings, other.standings))
    own += count;
  for (const auto &[code, counts] : other.codes) {
    codes[code].inputs += counts.inputs;
    codes[code].diagnostics += counts.diagnostics;
  }
}

void Statistics::add(Standing standing, const Diagnostics &diagnostics, const Group &group) {
  Counts &counts = groups[group];
  ++counts.standings[std::to_underlying(standing)];
  llvm::SmallSet<Code, 8> seen;
  for (const Diagnostic &diagnostic : diagnostics) {
    Counts::OfCode &own = counts.codes[diagnostic.code];
    own.inputs += seen.insert(diagnostic.code).second ? 1 : 0;
    ++own.diagnostics;
  }
}

void Statistics::add(const Statistics &other) {
  for (const auto &[group, counts] : other.groups)
    groups[group].add(counts);
  if (skipped == 0)
    firstSkipped = other.firstSkipped;
  skipped += other.skipped;
}

void Statistics::skip(const Twine &why) {
  if (skipped++ == 0)
    firstSkipped = why.str();
}

std::string Statistics::describeSkipped() const {
  return skipped == 0 ? ""
                      : "skipped " + countOf(skipped, "line") + " with no reply; " + firstSkipped;
}

Counts Statistics::total() const {
  Counts sum;
  for (const auto &[group, counts] : groups)
    sum.add(counts);
  return sum;
}

void Statistics::writeText(raw_ostream &out, StringRef noun, bool isGrouped) const {
  Counts all = total();
  std::vector<Code> codes = codesOf(all);
  std::vector<Row> labels = {{""}, {noun.str()}};
  for (StringRef name : standingNames)
    labels.push_back({name.str()});
  for (Code code : codes)
    labels.push_back({infoOf(code).name.str()});

  std::vector<Row> rows = labels;
  if (!isGrouped) {
    addColumns(rows, "", all, codes);
    return writeRows(out, ArrayRef<Row>(rows).drop_front());
  }
  constexpr size_t groupsInTable = 4, longestTitle = 60;
  size_t written = 0;
  for (const auto &[group, counts] : groups) {
    addColumns(rows, group ? printable(shorten(*group, longestTitle)) : "(none)", counts, codes);
    ++written;
    if (written % groupsInTable == 0 || written == groups.size())
      writeRows(out << (written > groupsInTable ? "\n" : ""), std::exchange(rows, labels));
  }
}

void Statistics::writeJson(raw_ostream &out, bool isGrouped) const {
  JsonWriter json(out);
  json.object([&] {
    writeCounts(json, total());
    if (skipped > 0)
      json.key("skipped").number(static_cast<int64_t>(skipped));
    if (isGrouped)
      json.key("groups").array([&] {
        for (const auto &entry : groups)
          json.newLine().object([&] {
            json.key("group").raw(entry.first ? jsonString(*entry.first) : "null");
            writeCounts(json, entry.second);
          });
      });
  });
  out << '\n';
}

} // namespace dialc
