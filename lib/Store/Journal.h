// One turn's log in the state file: what a run keeps there, and what a later run takes from it.
#pragma once

#include "Session/Session.h"
#include "Store/StateFile.h"

namespace dialc {

struct JournalOptions {
  std::string path;
  /// The host's names for the session and the turn; either may be empty.
  std::string session, turnId;
  /// Earlier attempts at the turn no longer count.
  bool fresh = false;
  /// Nothing is locked or written, and a turn that has ended is taken as fresh.
  bool readOnly = false;
  /// The fingerprint of a waiting turn, which this one corrects and goes on from; or empty.
  std::string replaces;
};

/// The fingerprint under which the envelope is waiting in the state file; or empty. Without an
/// envelope, that of a waiting turn of dialc 0.1, which found envelopes in more places.
Expected<std::string> findWaitingTurn(const Item *envelope, const JournalOptions &options);

class Journal {
public:
  /// Locks the turn. Nothing of it is written before the first `commit`.
  static Expected<std::unique_ptr<Journal>> open(const Graph &graph, const JournalOptions &options);

  /// The session's context when the turn began, whatever other turns have set since.
  Context takeInherited() { return std::move(inherited); }
  /// Gives a new session the entries of the earlier runs, or of the turn that this one replaces.
  /// `visit` gets each that the session has taken.
  Error restore(Session &session, function_ref<void(const LogEntry &)> visit);
  bool resumes() const { return resumed; }
  bool hasEnded() const { return !turn.status.empty(); }
  /// Where the turn began, if that was another working folder with this same file.
  std::string otherFolder() const;

  /// The process group of each step that an earlier run started and did not see end, by full id.
  std::map<std::string, int> earlierGroups;
  /// The temporary folders that earlier runs did not live to remove. Those that are still here at
  /// `begin` stay on record.
  std::vector<std::string> earlierFolders;

  /// The turn is under way, with this temporary folder.
  void begin(StringRef scratch);
  void add(LogEntry entry) { entries.push_back(std::move(entry)); }
  void addProcess(NodeId step, int group) { groups[step] = group; }
  /// The run is over, and so is the turn unless something is waiting.
  void end(const Record &record);
  /// With `durably`, returns once all is on the disk.
  Error commit(bool durably);

private:
  Journal(std::unique_ptr<StateFile> file, const Graph &graph)
      : file(std::move(file)), graph(graph) {}
  Error load(const JournalOptions &options);
  /// An error of `take` is reported as damage.
  Error forEachEntry(function_ref<Error(StringRef)> take);
  /// The processes and the temporary folders that the earlier attempt left.
  void loadLeftovers(Tables &tables, const StoredTurn &earlier);
  void write(Tables &tables, const LogEntry &entry) const;
  void writeReplacement(Tables &tables);

  std::unique_ptr<StateFile> file;
  const Graph &graph;
  StoredTurn turn;
  Context inherited;
  bool resumed = false;

  /// What is not yet written.
  std::optional<StoredTurn> replaced;
  std::vector<std::string> adopted;
  std::vector<LogEntry> entries;
  std::map<NodeId, int> groups;
  bool turnChanged = false;
  int64_t outputBytes = 0;
};

/// What a session has come to, for the model's next prompt.
struct SessionState {
  Context context;
  /// The `resolve` entries of its latest turn, as JSON.
  std::vector<std::string> lastResults;
};

/// Changes nothing. A file that does not exist is empty.
Expected<SessionState> readSession(StringRef path, const SessionName &session);

} // namespace dialc
