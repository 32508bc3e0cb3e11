// The tables of a state file, version 2. docs/formats.md describes them.
#pragma once

#include "Session/Context.h"
#include "Store/Database.h"

namespace dialc {

/// "DIAL", in the header of the file.
constexpr int64_t stateApplicationId = 0x4449414C;
constexpr int64_t stateVersion = 2;

struct SessionName {
  /// From `--session`.
  std::string host;
  /// The envelope's `session`.
  std::string envelope;
};

/// A row of `turns`: one attempt at a turn, which `--fresh` follows with another.
struct StoredTurn {
  /// 0 until the turn is stored.
  int64_t id = 0;
  SessionName session;
  /// From `--turn-id`; or empty, and then the fingerprint names the turn.
  std::string name;
  std::string fingerprint;
  /// The newest row of `context` when the turn began, and so the last that the turn inherits.
  int64_t base = 0;
  /// The working folder, and the state file's path, when the turn began.
  std::string folder, file;
  /// Empty until the turn has ended.
  std::string status;
  /// The temporary folders of its runs that may still exist, one on each line.
  std::string scratch;
};

/// The caller makes the transactions, and checks the database for a problem.
class Tables {
public:
  explicit Tables(Database &database) : database(database) {}

  void create();

  /// The latest attempt at the turn that has the same session, and the same name or fingerprint.
  std::optional<StoredTurn> findTurn(const StoredTurn &like);
  /// The fingerprint of the last turn that dialc 0.1 began and that has not ended; or empty.
  std::string lastWaitingOfVersion1();
  /// The turn of the session that began last, or 0.
  int64_t lastTurn(const SessionName &session);
  /// Adds the row if it has no id, and else updates its status and scratch.
  void saveTurn(StoredTurn &turn);

  void addEntry(int64_t turn, StringRef json);
  void forEachEntry(int64_t turn, function_ref<void(StringRef)> visit);

  int64_t newestValue();
  void setValue(const SessionName &session, StringRef key, const Value &value, bool fromHost);
  Context contextAt(const SessionName &session, int64_t base);

  /// The process group of a step that has started; 0 once the step has ended.
  void setProcess(int64_t turn, StringRef step, int group);
  std::map<std::string, int> processesOf(int64_t turn);

  /// Counts the output of a turn that has ended, and drops that of the oldest beyond the limit.
  void boundOutput(int64_t turn, int64_t bytes);

private:
  Database &database;
};

} // namespace dialc
