#include "Lsp/Protocol/Requests.h"

#include "Basic/Document.h"
#include "Basic/Text.h"
#include "Lsp/Hover.h"
#include "Lsp/Rename.h"
#include "Lsp/Rewrites.h"

namespace dialc::lsp {
namespace {

constexpr StringRef quickFixKind = "quickfix";
constexpr StringRef fixAllKind = "source.fixAll.dialc";

size_t cursorOf(const Request &request) {
  return request.writer.positions.offsetOf(request.params.position("position"));
}

Range rangeOf(Params &params, const PositionMap &positions) {
  return {positions.offsetOf(params.position("range.start")),
          positions.offsetOf(params.position("range.end"))};
}

Expected<Json> onCompletion(const Request &request) {
  return request.writer.completions(complete(request.snapshot, cursorOf(request)));
}

Expected<Json> onHover(const Request &request) {
  std::optional<Hover> found = hover(request.snapshot, cursorOf(request));
  if (!found)
    return Json();
  return Json{{"contents", {{"kind", "plaintext"}, {"value", trimBlanks(found->text)}}},
              {"range", request.writer.range(found->range)}};
}

std::vector<Occurrence> occurrencesAt(const Request &request) {
  std::optional<Symbol> symbol = symbolAt(request.snapshot, cursorOf(request));
  return symbol ? std::move(symbol->occurrences) : std::vector<Occurrence>();
}

Json locationsAt(const Request &request, bool withDefinitions, bool withUses) {
  Json list = Json::array();
  for (const Occurrence &occurrence : occurrencesAt(request))
    if (occurrence.isDefinition ? withDefinitions : withUses)
      list.push_back(request.writer.location(occurrence.range));
  return list;
}

Expected<Json> onDefinition(const Request &request) { return locationsAt(request, true, false); }

Expected<Json> onReferences(const Request &request) {
  return locationsAt(request, request.params.at("context.includeDeclaration") == true, true);
}

Expected<Json> onHighlight(const Request &request) {
  constexpr int read = 2, write = 3;
  Json list = Json::array();
  for (const Occurrence &occurrence : occurrencesAt(request))
    list.push_back({{"range", request.writer.range(occurrence.range)},
                    {"kind", occurrence.isDefinition ? write : read}});
  return list;
}

Expected<Json> onPrepareRename(const Request &request) {
  std::optional<Symbol> symbol = symbolAt(request.snapshot, cursorOf(request));
  if (!symbol)
    return Json();
  if (Error error = checkRenamable(request.snapshot, *symbol))
    return error;
  return Json{{"range", request.writer.range(symbol->range)}, {"placeholder", symbol->name}};
}

Expected<Json> onRename(const Request &request) {
  std::optional<Symbol> symbol = symbolAt(request.snapshot, cursorOf(request));
  if (!symbol)
    return failure("there is no event and no id here");
  Expected<std::vector<Edit>> edits =
      rename(request.snapshot, *symbol, request.params.string("newName"));
  if (!edits)
    return edits.takeError();
  return request.writer.workspaceEdit(*edits);
}

Expected<Json> onSymbols(const Request &request) {
  return request.writer.symbols(outline(request.snapshot));
}

Expected<Json> onFormatting(const Request &request) {
  return request.writer.edits(format(request.snapshot));
}

/// Kinds nest: `source` takes in `source.fixAll.dialc`.
bool wantsKind(const Request &request, StringRef kind) {
  const Received &only = request.params.at("context.only");
  return only.empty() || llvm::any_of(only, [&](const Received &wanted) {
           return wanted.is_string() &&
                  startsWith(kind.str() + ".", wanted.get<std::string>() + ".");
         });
}

/// The diagnostics with a fix that the selection touches, or that the client lists.
std::vector<const Diagnostic *> fixesFor(const Request &request) {
  Range selection = rangeOf(request.params, request.writer.positions);
  std::vector<Range> listed;
  for (const Received &diagnostic : request.params.at("context.diagnostics")) {
    Params params(diagnostic);
    listed.push_back(rangeOf(params, request.writer.positions));
  }
  std::vector<const Diagnostic *> fixes;
  for (const Diagnostic &diagnostic : request.snapshot.compilation.diagnostics)
    if (Range range = diagnostic.range;
        diagnostic.fix && ((range.begin <= selection.end && selection.begin <= range.end) ||
                           llvm::is_contained(listed, range)))
      fixes.push_back(&diagnostic);
  return fixes;
}

Expected<Json> onCodeAction(const Request &request) {
  Writer &writer = request.writer;
  Json list = Json::array();
  for (const Diagnostic *diagnostic : fixesFor(request))
    if (wantsKind(request, quickFixKind))
      list.push_back({{"title", titleOfFix(request.snapshot, *diagnostic)},
                      {"kind", quickFixKind},
                      {"edit", writer.workspaceEdit(diagnostic->fix->edits)},
                      {"isPreferred", diagnostic->fix->safety == Safety::Safe},
                      {"diagnostics", Json::array({writer.diagnostic(*diagnostic)})}});
  if (wantsKind(request, fixAllKind))
    if (std::vector<Edit> edits = fixSafely(request.snapshot); !edits.empty())
      list.push_back({{"title", "Apply every safe fix"},
                      {"kind", fixAllKind},
                      {"edit", writer.workspaceEdit(edits)}});
  return list;
}

constexpr std::pair<StringRef, RequestHandler> handlers[] = {
    {"completion", onCompletion},       {"hover", onHover},
    {"definition", onDefinition},       {"references", onReferences},
    {"documentHighlight", onHighlight}, {"rename", onRename},
    {"prepareRename", onPrepareRename}, {"documentSymbol", onSymbols},
    {"formatting", onFormatting},       {"codeAction", onCodeAction},
};

} // namespace

RequestHandler handlerOf(StringRef method) {
  if (method.consume_front("textDocument/"))
    for (auto [name, handler] : handlers)
      if (name == method)
        return handler;
  return nullptr;
}

Json providers() {
  return {{"completionProvider",
           {{"triggerCharacters", {"<", "/", "\"", "'", "{", ".", ":", "|", "+", " "}}}},
          {"hoverProvider", true},
          {"definitionProvider", true},
          {"referencesProvider", true},
          {"documentHighlightProvider", true},
          {"renameProvider", {{"prepareProvider", true}}},
          {"documentSymbolProvider", true},
          {"documentFormattingProvider", true},
          {"codeActionProvider", {{"codeActionKinds", Json::array({quickFixKind, fixAllKind})}}}};
}

} // namespace dialc::lsp
