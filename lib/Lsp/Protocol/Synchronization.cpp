#include "Lsp/Protocol/Synchronization.h"

#include "Basic/Text.h"
#include "Files/Paths.h"

namespace dialc::lsp {
namespace {

/// The path of any URI, decoded.
std::string pathOf(StringRef uri) {
  StringRef rest = uri.split(':').second.take_until([](char c) { return c == '?' || c == '#'; });
  if (rest.consume_front("//"))
    rest = rest.substr(rest.find('/'));
  return percentDecode(rest);
}

struct Change {
  /// Not set if the text replaces the whole document.
  std::optional<std::pair<TextPosition, TextPosition>> range;
  StringRef text;
};

Expected<Change> readChange(const JsonValue &json) {
  Params params(&json);
  Change change{.text = params.string("text")};
  if (const JsonValue *range = valueAt(&json, "range"); range && !range->isNull())
    change.range = {params.position("range.start"), params.position("range.end")};
  if (Error error = params.takeError())
    return error;
  if (auto [start, end] = change.range.value_or(std::pair<TextPosition, TextPosition>());
      std::tie(end.line, end.character) < std::tie(start.line, start.character))
    return failure("a range ends before it starts");
  return change;
}

} // namespace

Expected<Document &> findDocument(Workspace &workspace, Params &params) {
  StringRef uri = params.string("textDocument.uri");
  if (Error error = params.takeError())
    return error;
  auto found = workspace.documents.find(uri);
  if (found == workspace.documents.end())
    return refuse(ErrorCode::InvalidParams, "'" + uri + "' is not open");
  return found->second;
}

Error openDocument(Workspace &workspace, Params &params) {
  StringRef uri = params.string("textDocument.uri");
  StringRef text = params.string("textDocument.text");
  int64_t version = params.integer("textDocument.version");
  if (Error error = params.takeError())
    return error;
  std::string path = pathOf(uri);
  InputKind kind = kindOfName(path);
  if (kind == InputKind::Detect &&
      valueAt(params.object, "textDocument")->stringAt("languageId") == "markdown")
    kind = InputKind::Markdown;
  bool isFile = uri.split(':').first.equals_insensitive("file");
  workspace.documents.erase(uri.str());
  Document &document =
      workspace.documents.try_emplace(uri.str(), isFile ? path : "", kind).first->second;
  document.replace({}, text);
  document.version = version;
  return Error::success();
}

Error changeDocument(Workspace &workspace, Params &params, PositionEncoding encoding) {
  int64_t version = params.integer("textDocument.version");
  ArrayRef<JsonValue> listed = params.array("contentChanges");
  Expected<Document &> document = findDocument(workspace, params);
  if (!document)
    return document.takeError();
  if (version < document->version)
    return failure("version " + Twine(version) + " is older than " + Twine(document->version));
  std::vector<Change> changes;
  for (const JsonValue &json : listed)
    if (Error error = readChange(json).moveInto(changes.emplace_back()))
      return error;
  for (const Change &change : changes) {
    StringRef text = document->text();
    document->replace(change.range ? Range(offsetOf(text, change.range->first, encoding),
                                           offsetOf(text, change.range->second, encoding))
                                   : Range(0, text.size()),
                      change.text);
  }
  document->version = version;
  document->isPublished = false;
  return Error::success();
}

} // namespace dialc::lsp
