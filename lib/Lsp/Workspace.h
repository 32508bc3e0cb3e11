// The open documents, each compiled with the configuration of its folder. This is the only part of
// the server that reads files.
#pragma once

#include "Frontend/Config.h"
#include "Lsp/Rope.h"
#include "Lsp/Snapshot.h"

namespace dialc::lsp {

struct WorkspaceOptions {
  /// The configuration of every document, or none if it is empty. Unset, each has the nearest.
  std::optional<std::string> configPath;
  /// More files of actions.
  std::vector<std::string> actionPaths;
  /// The caller owns the schema.
  XmlSchema *schema = nullptr;
};

/// A configuration, with the texts that it was made from.
struct Project {
  Config config;
  /// Why the configuration could not be loaded. `config` then has the defaults.
  std::string error;
  /// By path. No text stands for a file that could not be read.
  std::map<std::string, std::optional<std::string>> files;
};

class Document {
public:
  /// `path` is empty for a document that is no file.
  Document(std::string path, InputKind kind, PositionEncoding encoding)
      : path(std::move(path)), kind(kind), rope(encoding) {}

  /// As the editor has it.
  StringRef text() { return content ? *content : content.emplace(rope.text()); }
  void replace(TextPosition start, TextPosition end, StringRef newText);

  int64_t version = 0;
  /// The editor has the diagnostics of this text and this configuration.
  bool isPublished = false;

private:
  friend class Workspace;

  std::string path;
  InputKind kind;
  Rope rope;
  /// The rope in one piece, which is made only when a run of changes has ended.
  std::optional<std::string> content;
  std::shared_ptr<const Project> project;
  /// The snapshot points into the two members above.
  std::optional<Snapshot> snapshot;
};

class Workspace {
public:
  explicit Workspace(WorkspaceOptions options) : options(std::move(options)) {}

  /// Looks for the document's configuration again, and loads it if any of its files has changed.
  /// Returns whether the document now has another.
  bool refresh(Document &document);

  /// Valid until the document changes or is refreshed.
  const Snapshot &snapshotOf(Document &document);
  /// Empty if its configuration is sound.
  static StringRef configErrorOf(const Document &document) { return document.project->error; }

  /// By URI.
  std::map<std::string, Document, std::less<>> documents;

private:
  std::shared_ptr<const Project> load(StringRef configPath) const;

  WorkspaceOptions options;
  /// By the path of the configuration.
  std::map<std::string, std::weak_ptr<const Project>> projects;
};

} // namespace dialc::lsp
