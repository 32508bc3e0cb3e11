#include "Lsp/Protocol/Requests.h"

#include "Lsp/Hover.h"
#include "Lsp/Rename.h"
#include "Lsp/Rewrites.h"

namespace dialc::lsp {
namespace {

constexpr StringRef quickFixKind = "quickfix";
constexpr StringRef fixAllKind = "source.fixAll.dialc";

size_t cursorOf(const Request &request) {
  return request.result.positions.offsetOf(request.params.position("position"));
}

Range rangeOf(Params &params, const PositionMap &positions) {
  return {positions.offsetOf(params.position("range.start")),
          positions.offsetOf(params.position("range.end"))};
}

Error onCompletion(const Request &request) {
  request.result.completions(complete(request.snapshot, cursorOf(request)));
  return Error::success();
}

Error onHover(const Request &request) {
  JsonWriter &json = request.result.json;
  if (std::optional<Hover> found = hover(request.snapshot, cursorOf(request)))
    json.object([&] {
      json.key("contents").object([&] {
        json.key("kind").string("plaintext");
        json.key("value").string(trimBlanks(found->text));
      });
      request.result.rangeMember(found->range);
    });
  return Error::success();
}

Error writeOccurrences(const Request &request, function_ref<void(const Occurrence &)> write) {
  std::optional<Symbol> symbol = symbolAt(request.snapshot, cursorOf(request));
  request.result.json.array([&] {
    if (symbol)
      llvm::for_each(symbol->occurrences, write);
  });
  return Error::success();
}

Error onDefinition(const Request &request) {
  return writeOccurrences(request, [&](const Occurrence &occurrence) {
    if (occurrence.isDefinition)
      request.result.location(occurrence.range);
  });
}

Error onReferences(const Request &request) {
  bool withDefinitions = isTrueAt(request.params.object, "context.includeDeclaration");
  return writeOccurrences(request, [&](const Occurrence &occurrence) {
    if (withDefinitions || !occurrence.isDefinition)
      request.result.location(occurrence.range);
  });
}

Error onHighlight(const Request &request) {
  constexpr int read = 2, write = 3;
  return writeOccurrences(request, [&](const Occurrence &occurrence) {
    request.result.json.object([&] {
      request.result.rangeMember(occurrence.range);
      request.result.json.key("kind").number(occurrence.isDefinition ? write : read);
    });
  });
}

Error onPrepareRename(const Request &request) {
  std::optional<Symbol> symbol = symbolAt(request.snapshot, cursorOf(request));
  if (!symbol)
    return Error::success();
  request.result.json.object([&] {
    request.result.rangeMember(symbol->range);
    request.result.json.key("placeholder").string(symbol->name);
  });
  return checkRenamable(request.snapshot, *symbol);
}

Error onRename(const Request &request) {
  std::optional<Symbol> symbol = symbolAt(request.snapshot, cursorOf(request));
  if (!symbol)
    return failure("there is no event and no id here");
  Expected<std::vector<Edit>> edits =
      rename(request.snapshot, *symbol, request.params.string("newName"));
  if (edits)
    request.result.workspaceEdit(*edits);
  return edits.takeError();
}

Error onSymbols(const Request &request) {
  request.result.symbols(outline(request.snapshot));
  return Error::success();
}

Error onFormatting(const Request &request) {
  request.result.edits(format(request.snapshot));
  return Error::success();
}

/// Kinds nest: `source` takes in `source.fixAll.dialc`.
bool wantsKind(const Request &request, StringRef kind) {
  ArrayRef<JsonValue> only = elementsAt(request.params.object, "context.only");
  return only.empty() || llvm::any_of(only, [&](const JsonValue &wanted) {
           StringRef rest = kind;
           return rest.consume_front(wanted.string) && (rest.empty() || rest.front() == '.');
         });
}

/// The diagnostics with a fix that the selection touches, or that the client lists.
std::vector<const Diagnostic *> fixesFor(const Request &request) {
  Range selection = rangeOf(request.params, request.result.positions);
  std::vector<Range> listed;
  for (const JsonValue &diagnostic : elementsAt(request.params.object, "context.diagnostics")) {
    Params params(&diagnostic);
    listed.push_back(rangeOf(params, request.result.positions));
  }
  std::vector<const Diagnostic *> fixes;
  for (const Diagnostic &diagnostic : request.snapshot.compilation.diagnostics)
    if (Range range = diagnostic.range;
        diagnostic.fix && ((range.begin <= selection.end && selection.begin <= range.end) ||
                           llvm::is_contained(listed, range)))
      fixes.push_back(&diagnostic);
  return fixes;
}

Error onCodeAction(const Request &request) {
  Writer &result = request.result;
  JsonWriter &json = result.json;
  auto writeAction = [&](StringRef title, StringRef kind, ArrayRef<Edit> edits) {
    json.key("title").string(title);
    json.key("kind").string(kind);
    json.key("edit");
    result.workspaceEdit(edits);
  };
  json.array([&] {
    for (const Diagnostic *diagnostic : fixesFor(request))
      if (wantsKind(request, quickFixKind))
        json.object([&] {
          writeAction(titleOfFix(request.snapshot, *diagnostic), quickFixKind,
                      diagnostic->fix->edits);
          json.key("isPreferred").boolean(diagnostic->fix->safety == Safety::Safe);
          json.key("diagnostics").array([&] { result.diagnostic(*diagnostic); });
        });
    if (wantsKind(request, fixAllKind))
      if (std::vector<Edit> edits = fixSafely(request.snapshot); !edits.empty())
        json.object([&] { writeAction("Apply every safe fix", fixAllKind, edits); });
  });
  return Error::success();
}

struct Row {
  StringRef method;
  RequestHandler handle;
  /// The capability that announces it, and the value of that.
  StringRef provider;
  StringRef options = "true";
};

constexpr Row rows[] = {
    {"completion", onCompletion, "completionProvider",
     R"({"triggerCharacters":["<","/","\"","'","{",".",":","|","+"," "]})"},
    {"hover", onHover, "hoverProvider"},
    {"definition", onDefinition, "definitionProvider"},
    {"references", onReferences, "referencesProvider"},
    {"documentHighlight", onHighlight, "documentHighlightProvider"},
    {"rename", onRename, "renameProvider", R"({"prepareProvider":true})"},
    {"prepareRename", onPrepareRename},
    {"documentSymbol", onSymbols, "documentSymbolProvider"},
    {"formatting", onFormatting, "documentFormattingProvider"},
    {"codeAction", onCodeAction, "codeActionProvider",
     R"({"codeActionKinds":["quickfix","source.fixAll.dialc"]})"},
};

} // namespace

RequestHandler handlerOf(StringRef method) {
  if (method.consume_front("textDocument/"))
    for (const Row &row : rows)
      if (row.method == method)
        return row.handle;
  return nullptr;
}

void writeProviders(JsonWriter &json) {
  for (const Row &row : rows)
    if (!row.provider.empty())
      json.key(row.provider).raw(row.options);
}

} // namespace dialc::lsp
