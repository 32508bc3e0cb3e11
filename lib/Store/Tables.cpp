#include "Store/Tables.h"

namespace dialc {
namespace {

using Row = Database::Row;

/// The `replaced_by` of a value that is still the current one.
constexpr int64_t never = INT64_MAX;
constexpr int64_t maxOldOutput = 32 << 20;

constexpr const char *schema = R"(
  CREATE TABLE turns(
    id INTEGER PRIMARY KEY, host_session TEXT NOT NULL, session TEXT NOT NULL, name TEXT NOT NULL,
    fingerprint TEXT NOT NULL, base INTEGER NOT NULL, folder TEXT NOT NULL, file TEXT NOT NULL,
    status TEXT NOT NULL, scratch TEXT NOT NULL, output INTEGER NOT NULL DEFAULT 0);
  CREATE INDEX turns_by_name ON turns(host_session, session, name, fingerprint);
  CREATE INDEX turns_with_output ON turns(id) WHERE output > 0;
  CREATE TABLE log(id INTEGER PRIMARY KEY, turn INTEGER NOT NULL, entry TEXT NOT NULL);
  CREATE INDEX log_by_turn ON log(turn);
  CREATE TABLE context(
    id INTEGER PRIMARY KEY, host_session TEXT NOT NULL, session TEXT NOT NULL, key TEXT NOT NULL,
    value TEXT NOT NULL, flaw TEXT NOT NULL, from_host INTEGER NOT NULL,
    replaced_by INTEGER NOT NULL);
  CREATE INDEX context_by_key ON context(host_session, session, replaced_by, key);
  CREATE TABLE processes(
    turn INTEGER, step TEXT, process_group INTEGER NOT NULL, PRIMARY KEY(turn, step)) WITHOUT ROWID;
  CREATE TABLE totals(output INTEGER NOT NULL);
  INSERT INTO totals VALUES (0);
)";

} // namespace

void Tables::create() {
  database.runAll(schema);
  database.runAll(("PRAGMA application_id = " + Twine(stateApplicationId) +
                   "; PRAGMA user_version = " + Twine(stateVersion))
                      .str()
                      .c_str());
}

std::optional<StoredTurn> Tables::findTurn(const StoredTurn &like) {
  const auto &[host, envelope] = like.session;
  int64_t id = like.name.empty()
                   ? database.number("SELECT max(id) FROM turns WHERE host_session = ? AND "
                                     "session = ? AND name = '' AND fingerprint = ?",
                                     {host, envelope, like.fingerprint})
                   : database.number("SELECT max(id) FROM turns WHERE host_session = ? AND "
                                     "session = ? AND name = ?",
                                     {host, envelope, like.name});
  std::optional<StoredTurn> found;
  database.run("SELECT fingerprint, base, folder, file, status, scratch FROM turns WHERE id = ?",
               {id}, [&](Row row) {
                 found = {id,
                          like.session,
                          like.name,
                          row.text(0).str(),
                          row.number(1),
                          row.text(2).str(),
                          row.text(3).str(),
                          row.text(4).str(),
                          row.text(5).str()};
               });
  return found;
}

std::string Tables::lastWaitingOfVersion1() {
  std::string fingerprint;
  database.run(
      "SELECT fingerprint FROM turns WHERE status = '' AND EXISTS (SELECT 1 FROM log WHERE "
      "turn = turns.id AND json_extract(entry, '$.version') = 1) ORDER BY id DESC LIMIT 1",
      {}, [&](Row row) { fingerprint = row.text(0); });
  return fingerprint;
}

int64_t Tables::lastTurn(const SessionName &session) {
  return database.number("SELECT max(id) FROM turns WHERE host_session = ? AND session = ?",
                         {session.host, session.envelope});
}

void Tables::saveTurn(StoredTurn &turn) {
  if (turn.id != 0)
    return database.run("UPDATE turns SET status = ?, scratch = ? WHERE id = ?",
                        {turn.status, turn.scratch, turn.id});
  turn.id = database.number(
      "INSERT INTO turns(host_session, session, name, fingerprint, base, folder, file, status, "
      "scratch) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
      {turn.session.host, turn.session.envelope, turn.name, turn.fingerprint, turn.base,
       turn.folder, turn.file, turn.status, turn.scratch});
}

void Tables::addEntry(int64_t turn, StringRef json) {
  database.run("INSERT INTO log(turn, entry) VALUES (?, ?)", {turn, json});
}

void Tables::forEachEntry(int64_t turn, function_ref<void(StringRef)> visit) {
  database.run("SELECT entry FROM log WHERE turn = ? ORDER BY id", {turn},
               [&](Row row) { visit(row.text(0)); });
}

int64_t Tables::newestValue() { return database.number("SELECT max(id) FROM context"); }

void Tables::setValue(const SessionName &session, StringRef key, const Value &value,
                      bool fromHost) {
  int64_t id = newestValue() + 1;
  database.run("UPDATE context SET replaced_by = ? WHERE host_session = ? AND session = ? AND "
               "replaced_by = ? AND key = ?",
               {id, session.host, session.envelope, never, key});
  database.run("INSERT INTO context VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
               {id, session.host, session.envelope, key, value.json, nameOf(value.flaw),
                int64_t{fromHost ? 1 : 0}, never});
}

Context Tables::contextAt(const SessionName &session, int64_t base) {
  Context context;
  database.run("SELECT key, value, flaw, from_host FROM context WHERE host_session = ?1 AND "
               "session = ?2 AND replaced_by > ?3 AND +id <= ?3 ORDER BY +id",
               {session.host, session.envelope, base}, [&](Row row) {
                 context.set(row.text(0),
                             {row.text(1).str(), flawNamed(row.text(2)).value_or(Flaw::Incomplete)},
                             row.number(3) != 0);
               });
  return context;
}

void Tables::setProcess(int64_t turn, StringRef step, int group) {
  if (group == 0)
    database.run("DELETE FROM processes WHERE turn = ? AND step = ?", {turn, step});
  else
    database.run("REPLACE INTO processes VALUES (?, ?, ?)", {turn, step, int64_t{group}});
}

std::map<std::string, int> Tables::processesOf(int64_t turn) {
  std::map<std::string, int> groups;
  database.run("SELECT step, process_group FROM processes WHERE turn = ?", {turn},
               [&](Row row) { groups[row.text(0).str()] = static_cast<int>(row.number(1)); });
  return groups;
}

void Tables::boundOutput(int64_t turn, int64_t bytes) {
  auto count = [&](int64_t id, int64_t output) {
    int64_t total = database.number("UPDATE totals SET output = output + ? - (SELECT output FROM "
                                    "turns WHERE id = ?) RETURNING output",
                                    {output, id});
    database.run("UPDATE turns SET output = ? WHERE id = ?", {output, id});
    return total;
  };
  for (int64_t total = count(turn, bytes); total > maxOldOutput;) {
    int64_t oldest = database.number(
        "SELECT id FROM turns WHERE output > 0 AND id != ? ORDER BY id LIMIT 1", {turn});
    if (oldest == 0)
      break;
    database.run("UPDATE log SET entry = json_set(entry, '$.stdout', '[dialc: old output dropped]',"
                 " '$.stderr', '', '$.flaw', 'cut') WHERE turn = ? AND "
                 "json_type(entry, '$.stdout') IS NOT NULL",
                 {oldest});
    total = count(oldest, 0);
  }
}

} // namespace dialc
