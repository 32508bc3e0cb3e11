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

/// With no range, the text replaces the whole document.
struct Change {
  StringRef text;
  TextPosition start, end{UINT32_MAX, UINT32_MAX};
};

Expected<Change> readChange(Params &params) {
  Change change{params.string("text")};
  if (params.has("range"))
    change = {change.text, params.position("range.start"), params.position("range.end")};
  if (Error error = params.takeError())
    return error;
  if (change.end < change.start)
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

Error openDocument(Workspace &workspace, Params &params, PositionEncoding encoding) {
  StringRef uri = params.string("textDocument.uri");
  StringRef text = params.string("textDocument.text");
  int64_t version = params.integer("textDocument.version");
  if (Error error = params.takeError())
    return error;
  std::string path = pathOf(uri);
  InputKind kind = kindOfName(path);
  if (kind == InputKind::Detect && params.string("textDocument.languageId") == "markdown")
    kind = InputKind::Markdown;
  bool isFile = uri.split(':').first.equals_insensitive("file");
  workspace.documents.erase(uri.str());
  Document &document =
      workspace.documents.try_emplace(uri.str(), isFile ? path : "", kind, encoding).first->second;
  document.replace({}, {}, text);
  document.version = version;
  return Error::success();
}

Error changeDocument(Workspace &workspace, Params &params) {
  int64_t version = params.integer("textDocument.version");
  std::vector<Params> listed = params.array("contentChanges");
  Expected<Document &> document = findDocument(workspace, params);
  if (!document)
    return document.takeError();
  if (version < document->version)
    return failure("version " + Twine(version) + " is older than " + Twine(document->version));
  std::vector<Change> changes;
  for (Params &each : listed)
    if (Error error = readChange(each).moveInto(changes.emplace_back()))
      return error;
  for (const Change &change : changes)
    document->replace(change.start, change.end, change.text);
  document->version = version;
  document->isPublished = false;
  return Error::success();
}

} // namespace dialc::lsp
