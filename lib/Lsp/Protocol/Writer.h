// Writes the protocol's types for one document, in the form that the client takes.
#pragma once

#include "Basic/JsonWriter.h"
#include "Lsp/Completion.h"
#include "Lsp/Outline.h"
#include "Lsp/Positions.h"

namespace dialc::lsp {

/// What the client said that it can do.
struct Client {
  PositionEncoding encoding = PositionEncoding::Utf16;
  bool takesSnippets = false;
  bool takesVersionedEdits = false;
  bool takesSymbolTrees = false;
  bool showsNotes = false;
};

class Writer {
public:
  /// `text` is the editor's.
  Writer(JsonWriter &json, const Client &client, StringRef uri, int64_t version, StringRef text)
      : json(json), positions(text, client.encoding), client(client), uri(uri), version(version) {}

  void range(Range range);
  /// As the member `range` of an object.
  void rangeMember(Range where);
  void location(Range where);
  void edits(ArrayRef<Edit> all);
  void workspaceEdit(ArrayRef<Edit> all);
  void diagnostic(const Diagnostic &diagnostic);
  /// The parameters of `publishDiagnostics`.
  void publication(const Snapshot &snapshot, StringRef configError);
  void completions(const Completions &completions);
  void symbols(ArrayRef<OutlineEntry> entries);

  JsonWriter &json;
  PositionMap positions;

private:
  enum class Level : uint8_t { Error = 1, Warning, Information, Hint };

  /// The members that each diagnostic has.
  void remark(Range where, Level level, StringRef message);
  void edit(Range where, StringRef text);
  void completionItem(const Offer &offer, Range replaced, size_t index);
  void flatSymbols(ArrayRef<OutlineEntry> entries, StringRef container);

  const Client &client;
  StringRef uri;
  int64_t version;
};

} // namespace dialc::lsp
