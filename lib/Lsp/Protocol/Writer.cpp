#include "Lsp/Protocol/Writer.h"

#include "Basic/Document.h"
#include "Basic/Text.h"
#include "Lsp/DeadNodes.h"

#include "llvm/Support/FormatVariadic.h"

namespace dialc::lsp {
namespace {

/// More would only slow the editor down.
constexpr size_t maxDiagnostics = 1000;

/// The protocol's CompletionItemKind.
int numberOf(Offer::Kind kind) {
  constexpr int function = 3, field = 5, variable = 6, property = 10, keyword = 14, enumMember = 20,
                event = 23;
  constexpr int numbers[] = {keyword, property, enumMember, event, variable, function, field};
  return numbers[std::to_underlying(kind)];
}

/// The protocol's SymbolKind, of those that every client knows.
int symbolKindOf(Tag tag) {
  constexpr int module = 2, method = 6, function = 12, variable = 13, constant = 14;
  switch (tag) {
  case Tag::Execute:
    return module;
  case Tag::Step:
    return method;
  case Tag::Declare:
    return variable;
  case Tag::Option:
    return constant;
  default:
    return function;
  }
}

} // namespace

Json Writer::range(Range where) {
  auto position = [&](size_t offset) -> Json {
    TextPosition at = positions.positionOf(offset);
    return {{"line", at.line}, {"character", at.character}};
  };
  return {{"start", position(where.begin)}, {"end", position(where.end)}};
}

Json Writer::location(Range where) { return {{"uri", uri}, {"range", range(where)}}; }

Json Writer::edit(Range where, StringRef text) {
  return {{"range", range(where)}, {"newText", text}};
}

Json Writer::edits(ArrayRef<Edit> all) {
  Json list = Json::array();
  for (const Edit &each : all)
    list.push_back(edit(each.range, each.text));
  return list;
}

Json Writer::workspaceEdit(ArrayRef<Edit> all) {
  if (!client.takesVersionedEdits)
    return {{"changes", {{uri, edits(all)}}}};
  Json change = {{"textDocument", {{"uri", uri}, {"version", version}}}, {"edits", edits(all)}};
  return {{"documentChanges", Json::array({std::move(change)})}};
}

Json Writer::remark(Range where, Level level, StringRef message) {
  return {{"range", range(where)},
          {"severity", level},
          {"source", "dialc"},
          {"message", printableLines(message)}};
}

Json Writer::diagnostic(const Diagnostic &diagnostic) {
  std::string message = printable(diagnostic.message);
  for (const Note &note : client.showsNotes ? ArrayRef<Note>() : ArrayRef<Note>(diagnostic.notes))
    message += "\nline " + std::to_string(positions.positionOf(note.range.begin).line + 1) + ": " +
               note.message;
  if (!diagnostic.help.empty())
    message += "\nhelp: " + diagnostic.help;
  Level level = diagnostic.severity == Severity::Error ? Level::Error : Level::Warning;
  Json json = remark(diagnostic.range, level, message);
  json["code"] = infoOf(diagnostic.code).name;
  for (const Note &note : diagnostic.notes)
    json["relatedInformation"].push_back(
        {{"location", location(note.range)}, {"message", printable(note.message)}});
  return json;
}

Json Writer::publication(const Snapshot &snapshot, StringRef configError) {
  constexpr int unnecessaryTag = 1;
  ArrayRef<Diagnostic> all = snapshot.compilation.diagnostics;
  Json list = Json::array();
  if (!configError.empty())
    list.push_back(
        remark({}, Level::Error,
               (configError + "\nhelp: until that is mended, the default settings hold").str()));
  for (const Diagnostic &each : all.take_front(maxDiagnostics))
    list.push_back(diagnostic(each));
  if (all.size() > maxDiagnostics)
    list.push_back(
        remark(all[maxDiagnostics].range, Level::Information,
               countOf(all.size() - maxDiagnostics, "more diagnostic") + " from here on"));
  for (const DeadNode &dead : findDeadNodes(snapshot, maxDiagnostics))
    list.emplace_back(remark(dead.range, Level::Hint, dead.message))["tags"] = {unnecessaryTag};
  return {{"uri", uri}, {"version", version}, {"diagnostics", std::move(list)}};
}

Json Writer::completions(const Completions &completions) {
  constexpr int snippetFormat = 2;
  Json items = Json::array();
  for (const Offer &offer : completions.offers) {
    Json item = {{"label", printable(offer.label)},
                 {"kind", numberOf(offer.kind)},
                 {"sortText", llvm::formatv("{0,0+7}", items.size()).str()}};
    if (!offer.detail.empty())
      item["detail"] = printable(offer.detail);
    if (!offer.documentation.empty())
      item["documentation"] = printableLines(offer.documentation);
    std::string text = offer.insertion.empty() ? offer.label : offer.insertion;
    if (offer.wantsValue && client.takesSnippets) {
      item["insertTextFormat"] = snippetFormat;
      text += R"(="$1")";
    }
    item["textEdit"] = edit(completions.range, text);
    items.push_back(std::move(item));
  }
  return {{"isIncomplete", false}, {"items", std::move(items)}};
}

void Writer::addFlatSymbols(Json &list, ArrayRef<OutlineEntry> entries, StringRef container) {
  for (const OutlineEntry &entry : entries) {
    list.push_back({{"name", entry.name},
                    {"kind", symbolKindOf(entry.tag)},
                    {"containerName", container},
                    {"location", location(entry.range)}});
    addFlatSymbols(list, entry.children, entry.name);
  }
}

Json Writer::symbols(ArrayRef<OutlineEntry> entries) {
  Json list = Json::array();
  if (!client.takesSymbolTrees)
    addFlatSymbols(list, entries, "");
  else
    for (const OutlineEntry &entry : entries)
      list.push_back({{"name", entry.name},
                      {"detail", entry.detail},
                      {"kind", symbolKindOf(entry.tag)},
                      {"range", range(entry.range)},
                      {"selectionRange", range(entry.selection)},
                      {"children", symbols(entry.children)}});
  return list;
}

} // namespace dialc::lsp
