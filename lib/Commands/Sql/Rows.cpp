#include "Commands/Sql/Rows.h"

#include "Basic/JsonWriter.h"
#include "Commands/Slots.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

#include <cmath>

namespace dialc {
namespace {

bool isReal(StringRef cell) {
  return llvm::isDigit(cell.back()) && cell.find_first_of(".eE") != npos;
}

/// Each driver spells a real in its own way, and JavaScript cannot tell 5.0 from 5.
std::string spell(double real, int digits) {
  constexpr double mostWhole = 1e21;
  bool isWhole = real == std::trunc(real) && std::abs(real) < mostWhole;
  return printed([&](raw_ostream &out) {
    isWhole ? out << llvm::format("%.0f", real + 0) : out << llvm::format("%.*g", digits, real);
  });
}

/// SQLite prints a real with this many digits, which hides the noise of a sum.
constexpr int shownDigits = 15;

double realOf(StringRef cell) { return std::strtod(cell.str().c_str(), nullptr); }

std::string exactReal(StringRef cell) {
  double real = realOf(cell);
  for (int digits = shownDigits; std::isfinite(real); ++digits)
    if (std::string text = spell(real, digits); realOf(text) == real)
      return text;
  return real < 0 ? R"("-Inf")" : R"("Inf")";
}

/// The cell of a boolean or a number, from the text that PostgreSQL prints for it.
std::string withType(std::string cell, int64_t type) {
  constexpr int64_t boolean = 16;
  constexpr int64_t numbers[] = {20, 21, 23, 26, 700, 701, 1700};
  if (type == boolean && (cell == R"("t")" || cell == R"("f")"))
    return cell[1] == 't' ? "true" : "false";
  if (llvm::is_contained(numbers, type))
    if (std::string text = valueText(cell); !checkJson(text))
      return text;
  return cell;
}

std::string cellOf(const JsonValue &value) {
  if (value.isArray() || value.isObject())
    return jsonString(compactJson(value.written));
  return value.isString() ? jsonString(value.string) : value.written.str();
}

std::vector<int64_t> integersOf(const JsonValue *list) {
  std::vector<int64_t> integers;
  if (list)
    for (const JsonValue &member : list->isArray() ? ArrayRef(list->members) : ArrayRef(*list))
      if (int64_t integer = 0; !member.written.getAsInteger(10, integer))
        integers.push_back(integer);
  return integers;
}

std::optional<Rows> readObjects(ArrayRef<JsonValue> objects) {
  Rows result;
  for (const JsonValue &member : objects.empty() ? objects : ArrayRef(objects.front().members))
    result.columns.push_back(member.key.str());
  for (const JsonValue &object : objects) {
    std::vector<std::string> row;
    for (const JsonValue &member : object.members)
      if (row.size() < result.columns.size() && member.key == result.columns[row.size()])
        row.push_back(cellOf(member));
    if (!object.isObject() || row.size() != object.members.size() ||
        row.size() != result.columns.size())
      return std::nullopt;
    result.add(std::move(row));
  }
  return result;
}

} // namespace

std::optional<Rows> Rows::read(StringRef json) {
  JsonValue root;
  if (readJson(json, 3, root))
    return std::nullopt;
  if (root.isArray())
    return readObjects(root.members);
  const JsonValue *names = root.find("columns"), *list = root.find("rows");
  if (!names || !names->isStringArray() || !list || !list->isArray())
    return std::nullopt;
  Rows result;
  for (const JsonValue &name : names->members)
    result.columns.push_back(name.string.str());
  result.types = integersOf(root.find("types"));
  result.changed = integersOf(root.find("changed"));
  for (const JsonValue &row : list->members) {
    if (!row.isArray() || row.members.size() != result.columns.size())
      return std::nullopt;
    std::vector<std::string> cells;
    llvm::transform(row.members, std::back_inserter(cells), cellOf);
    result.add(std::move(cells));
  }
  for (int64_t count : integersOf(root.find("omitted")))
    result.omitted += std::max<int64_t>(count, 0);
  return result;
}

std::string Rows::toJson() const {
  return jsonObject([&](JsonWriter &json) {
    auto writeIntegers = [&](StringRef key, ArrayRef<int64_t> integers) {
      if (!integers.empty())
        json.key(key).array([&] { llvm::for_each(integers, [&](int64_t n) { json.number(n); }); });
    };
    json.key("columns").strings(columns);
    writeIntegers("types", types);
    json.key("rows").array([&] {
      for (const std::vector<std::string> &row : rows)
        json.array([&] { json.raw(llvm::join(row, ",")); });
    });
    writeIntegers("changed", changed);
    if (omitted > 0)
      json.key("omitted").number(omitted);
  });
}

void Rows::startQuery(std::vector<std::string> names, std::vector<int64_t> typeIds) {
  columns = std::move(names);
  types = std::move(typeIds);
  rows.clear();
  omitted = bytes = 0;
}

void Rows::add(std::vector<std::string> row) {
  assert(row.size() == columns.size());
  for (size_t column = 0; column < row.size() && bytes <= capacity; ++column) {
    std::string &cell = row[column];
    if (column < types.size())
      cell = withType(std::move(cell), types[column]);
    else if (isReal(cell))
      cell = exactReal(cell);
    bytes += cell.size() + 1;
  }
  if (bytes <= capacity)
    rows.push_back(std::move(row));
  else
    ++omitted;
}

std::string Rows::shown(StringRef cell) const {
  return types.empty() && isReal(cell) ? spell(realOf(cell), shownDigits) : cell.str();
}

std::string Rows::table(StringRef nullText) const {
  // A cell that could be misread is quoted as in CSV.
  auto field = [&](StringRef text) {
    bool isPlain = text.find_first_of("\t\r\n") == npos && !startsWith(text, "\"") &&
                   (nullText.empty() || (!text.empty() && text != nullText));
    return isPlain ? text.str() : '"' + replaceAll(text, "\"", "\"\"") + '"';
  };
  std::string text = isEmpty() ? "" : llvm::join(llvm::map_range(columns, field), "\t") + "\n";
  for (const std::vector<std::string> &row : rows) {
    for (const std::string &cell : row)
      text.append(&cell == row.data() ? "" : "\t")
          .append(cell == "null" ? nullText.str() : field(valueText(shown(cell))));
    text += '\n';
  }
  return text;
}

std::string Rows::asText() const {
  if (isOneCell())
    return rows[0][0] == "null" ? "" : valueText(shown(rows[0][0]));
  std::string text = table("");
  return text.substr(0, text.size() - 1);
}

std::string Rows::describe() const {
  std::string text = table("NULL");
  if (omitted > 0)
    text += "(" + countOf(omitted, "more row") + " left out)\n";
  for (int64_t count : changed)
    text += "(" + countOf(count, "row") + " changed)\n";
  return text;
}

std::optional<std::string> Rows::take(ArrayRef<StringRef> &members, bool isExact) const {
  assert(!members.empty());
  auto cellAt = [&](size_t row, size_t column) {
    return isExact ? rows[row][column] : shown(rows[row][column]);
  };
  size_t row = 0;
  bool hasNumber = !members.front().getAsInteger(10, row);
  ArrayRef<StringRef> rest = members.drop_front(hasNumber ? 1 : 0);
  bool hasRow = row < rows.size() && (hasNumber || rows.size() + omitted == 1);
  if (auto name = rest.empty() ? columns.end() : llvm::find(columns, rest.front());
      hasRow && name != columns.end()) {
    members = rest.drop_front();
    return cellAt(row, name - columns.begin());
  }
  if (isOneCell())
    return cellAt(0, 0);
  if (!hasRow || !rest.empty())
    return std::nullopt;
  members = rest;
  return jsonObject([&](JsonWriter &json) {
    for (size_t column = 0; column < columns.size(); ++column)
      json.key(columns[column]).raw(cellAt(row, column));
  });
}

} // namespace dialc
