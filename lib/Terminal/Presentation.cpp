#include "Terminal/Presentation.h"

#include "Basic/Text.h"
#include "IR/Payload.h"
#include "Schema/Vocabulary.h"
#include "Session/Answers.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

using Row = std::vector<std::string>;

std::string cellOf(const JsonValue &value) {
  if (value.isNull())
    return {};
  return printableLine(value.isString() ? replaceAll(value.string, "\n", " ")
                                        : compactJson(value.written));
}

Row cellsOf(const JsonValue &array) {
  Row cells;
  llvm::transform(array.members, std::back_inserter(cells), cellOf);
  return cells;
}

/// From an array of objects, an array of arrays, or an object with `columns` and `rows`. The first
/// row is the heading. Empty for any other data.
std::vector<Row> rowsOf(const JsonValue &data) {
  constexpr size_t maxColumns = 64;
  const JsonValue *columns = data.find("columns") ? data.find("columns") : data.find("headers");
  bool isFramed = columns && data.find("rows") && data.members.size() == 2;
  const JsonValue &records = isFramed ? *data.find("rows") : data;
  if (!records.isArray())
    return {};
  std::vector<Row> rows;
  if (llvm::all_of(records.members, std::mem_fn(&JsonValue::isArray))) {
    if (isFramed)
      rows.push_back(cellsOf(*columns));
    llvm::transform(records.members, std::back_inserter(rows), cellsOf);
    return rows;
  }
  Row keys;
  for (const JsonValue &record : records.members) {
    if (!record.isObject())
      return {};
    Row &row = rows.emplace_back();
    for (const JsonValue &field : record.members) {
      size_t column = llvm::find(keys, printable(field.key)) - keys.begin();
      if (column == maxColumns)
        return {};
      if (column == keys.size())
        keys.push_back(printable(field.key));
      row.resize(std::max(row.size(), column + 1));
      row[column] = cellOf(field);
    }
  }
  rows.insert(rows.begin(), keys);
  return rows;
}

void addTable(std::string &out, std::vector<Row> rows) {
  // A longer cell pushes its own row out, rather than widening them all.
  constexpr size_t maxColumnWidth = 60;
  std::vector<size_t> widths;
  for (const Row &row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] =
          std::max(widths[column], std::min(displayWidth(row[column]), maxColumnWidth));
  }
  Row rule;
  for (size_t width : widths)
    rule.emplace_back(width, '-');
  rows.insert(rows.begin() + 1, rule);
  for (const Row &row : rows) {
    std::string line;
    for (size_t column = 0; column < row.size(); ++column)
      line.append("  ")
          .append(row[column])
          .append(widths[column] - std::min(widths[column], displayWidth(row[column])), ' ');
    out.append(StringRef(line).rtrim(' ')).push_back('\n');
  }
}

void addCard(std::string &out, const JsonValue &card) {
  const JsonValue *title = nullptr;
  for (StringRef key : {"title", "name", "label", "id"})
    title = title ? title : card.find(key);
  StringRef lead = "  • ";
  if (title || !card.isObject())
    out.append(std::exchange(lead, "    ")).append(cellOf(title ? *title : card)).push_back('\n');
  for (const JsonValue &field : card.members)
    if (card.isObject() && &field != title)
      out.append(std::exchange(lead, "    "))
          .append(printable(field.key))
          .append(": ")
          .append(cellOf(field))
          .push_back('\n');
}

void addIndented(std::string &out, StringRef text, StringRef margin) {
  for (StringRef line : llvm::split(text, '\n'))
    out.append(margin).append(printableLine(line)).push_back('\n');
}

void addPayload(std::string &out, const Item &payload, const std::string &text, StringRef render) {
  JsonValue data;
  if (!isJsonPayload(payload) && !payload.value("encoding").empty()) {
    addIndented(out,
                ("[" + valueOrDefault(payload, "type") + ", " + countOf(text.size(), "character") +
                 " of " + payload.value("encoding") + "]")
                    .str(),
                "  ");
  } else if (!isJsonPayload(payload) || readJson(text, 3, data) || data.isString()) {
    addIndented(out, data.isString() ? data.string : StringRef(text), "  ");
  } else if (std::vector<Row> rows =
                 render == "table" || render == "chart" ? rowsOf(data) : std::vector<Row>();
             !rows.empty()) {
    addTable(out, std::move(rows));
  } else if (render == "card-list" || render == "table") {
    for (const JsonValue &card : data.isArray() ? ArrayRef<JsonValue>(data.members) : data)
      addCard(out, card);
  } else {
    addIndented(out, text, "  ");
  }
}

void addOptions(std::string &out, const Graph &graph, NodeId ask, const Content &content) {
  bool numbered = optionsAreNumbered(graph, ask);
  for (OptionId id : graph[ask].options) {
    const Option &option = graph[id];
    const std::string &text = content.labels[id.index - graph[ask].options.first];
    out += "  " +
           (numbered ? std::to_string(id.index - graph[ask].options.first + 1) + ". " : "- ") +
           printable(option.value);
    if (!text.empty() && !option.value.equals_insensitive(text))
      out += ": " + printable(excerpt(text, 500));
    out += !option.enabled ? " (not available)\n"
                           : (option.item->flag("default") ? " (suggested)\n" : "\n");
  }
}

} // namespace

std::string present(const Graph &graph, NodeId act, const Content &content) {
  const Item &item = *graph[act].item;
  std::string out;
  if (item.tag == Tag::Delegate)
    out = printable(("Hand over to " + item.value("to") + (item.find("intent") ? ": " : "") +
                     item.value("intent"))
                        .str()) +
          "\n";
  if (!content.text.empty())
    addIndented(out, content.text, "");
  else if (item.tag == Tag::Ask)
    out += printable(graph.localId(act)) + "?\n";
  for (const auto &[payload, text] : content.payloads)
    addPayload(out, *payload, text, valueOrDefault(item, "render"));
  addOptions(out, graph, act, content);
  return out;
}

std::string present(const Graph &graph, const AskTask &task) {
  std::string out = present(graph, task.node, task.content);
  if (!task.arguments.empty())
    addIndented(out, actionOf(graph[task.node]).str() + " " + task.arguments, "    │ ");
  return out;
}

std::string presentCommand(const Graph &graph, NodeId step, ArrayRef<NamedValue> values) {
  const Item &item = *graph[step].item;
  std::string out =
      "  " + printable(graph.fullId(step)) + " (" + printable(writtenEnvOf(graph[step]));
  if (StringRef action = actionOf(graph[step]); !action.empty())
    out += ", action " + printable(action);
  out += ")\n";
  // The bar shows which lines are the command's, whatever they say.
  auto addExactly = [&](const Item &element) {
    if (std::string text = textValue(element); !text.empty())
      addIndented(out, replaceAll(text, "\t", "<TAB>"), "    │ ");
  };
  addExactly(item);
  for (const Item &child : item.children())
    if (child.tag == Tag::Payload)
      addExactly(child);
  for (const auto &[name, json] : values)
    out += "    " + printable(name + " is " + shorten(json, 2000)) + "\n";
  return out;
}

} // namespace dialc
