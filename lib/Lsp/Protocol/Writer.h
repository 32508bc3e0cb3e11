// Builds the protocol's types for one document, in the form that the client takes.
#pragma once

#include "Lsp/Completion.h"
#include "Lsp/Outline.h"
#include "Lsp/Positions.h"

#include <nlohmann/json_fwd.hpp>

namespace dialc::lsp {

using Json = nlohmann::ordered_json;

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
  Writer(const Client &client, StringRef uri, int64_t version, StringRef text)
      : positions(text, client.encoding), client(client), uri(uri), version(version) {}

  Json range(Range where);
  Json location(Range where);
  Json edits(ArrayRef<Edit> all);
  Json workspaceEdit(ArrayRef<Edit> all);
  Json diagnostic(const Diagnostic &diagnostic);
  /// The parameters of `publishDiagnostics`.
  Json publication(const Snapshot &snapshot, StringRef configError);
  Json completions(const Completions &completions);
  Json symbols(ArrayRef<OutlineEntry> entries);

  PositionMap positions;

private:
  enum class Level : uint8_t { Error = 1, Warning, Information, Hint };

  /// The members that each diagnostic has.
  Json remark(Range where, Level level, StringRef message);
  Json edit(Range where, StringRef text);
  void addFlatSymbols(Json &list, ArrayRef<OutlineEntry> entries, StringRef container);

  const Client &client;
  StringRef uri;
  int64_t version;
};

} // namespace dialc::lsp
