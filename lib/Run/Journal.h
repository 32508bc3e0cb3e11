// What a run keeps in its state file, and what a later run takes from it.
#pragma once

#include "Run/Context.h"
#include "Run/Record.h"
#include "Run/StateFile.h"

namespace dialc {

/// Names a turn by what it says, so that prose, comments, layout and line ends do not matter.
std::string fingerprintOf(const Item &envelope);

class Journal {
public:
  /// One thing that happened in an earlier attempt at this turn.
  struct Entry {
    size_t line;
    NodeId node;
    /// Not set for a start.
    std::optional<Resolution> resolution;
  };

  Journal(std::unique_ptr<StateFile> file, const Graph &graph);

  /// Gives `context` the keys of the envelope's session, and fills in the members below. If the
  /// turn `resumes`, its keys have the values that it last saw, whatever other turns have set
  /// since.
  Error load(NodeIndex &index, Context &context, bool resumes);
  Error mismatch(const Entry &entry) const;

  /// Comes before the records of an attempt. Unless it `resumes`, earlier attempts no longer count.
  void begin(bool resumes);
  void recordSet(StringRef key, StringRef json);
  void recordStart(NodeId node);
  void recordProcess(NodeId step, int group);
  /// `key` is the context key that the resolution sets or unsets, or empty.
  void recordResolution(NodeId node, const Resolution &resolution, StringRef key);
  void recordEnd(Status status);
  Error commit(bool durably) { return file->commit(durably); }

  std::vector<Entry> entries;
  /// The process group of each step that started and has not resolved.
  std::map<NodeId, int> groups;
  bool ended = false;
  /// Where the turn began, if that was another working folder with this same file.
  std::string otherFolder;

private:
  /// Returns what is wrong with the record, or nothing.
  StringRef loadOwn(const JsonValue &record, size_t line, NodeIndex &index);
  void append(StringRef type, function_ref<void(JsonWriter &)> writeMembers);

  std::unique_ptr<StateFile> file;
  const Graph &graph;
  std::string fingerprint;
};

} // namespace dialc
