#include "Store/Version1.h"

#include "Syntax/Json.h"

namespace dialc {
namespace {

constexpr StringRef header = "{\"format\":\"dialc-state\",\"version\":1}\n";
constexpr StringRef recordStart = "{\"type\":\"";
/// The end of each imported `start` entry.
constexpr StringRef startMark = ",\"version\":1}";

class Importer {
public:
  explicit Importer(Tables &tables) : tables(tables) {}

  /// Returns false for a line that is no record.
  bool add(const JsonValue &record, StringRef line) {
    StringRef type = record.stringAt("type");
    if (type == "run")
      return beginRun(record);
    if (!inRun)
      return false;
    StringRef node = record.stringAt("node");
    if (type == "end") {
      turn.status = record.stringAt("status") == "failed" ? "failed" : "ok";
      tables.saveTurn(turn);
    } else if (type == "process") {
      int group = 0;
      if (const JsonValue *member = record.find("group"))
        member->written.getAsInteger(10, group);
      tables.setProcess(turn.id, node, group);
    } else if (type == "start") {
      tables.addEntry(turn.id, (line.rtrim().drop_back() + startMark).str());
      tables.setProcess(turn.id, node, 0);
    } else if (type == "set" || type == "resolve") {
      tables.addEntry(turn.id, line);
      tables.setProcess(turn.id, node, 0);
      const JsonValue *value = record.find("value");
      if (record.find("key"))
        tables.setValue(turn.session, record.stringAt("key"), {value ? value->written.str() : ""},
                        type == "set");
    } else {
      return false;
    }
    return true;
  }

private:
  bool beginRun(const JsonValue &record) {
    turn = {.session = {"", record.stringAt("session").str()},
            .fingerprint = record.stringAt("turn").str(),
            .base = tables.newestValue(),
            .folder = record.stringAt("folder").str(),
            .file = record.stringAt("file").str()};
    if (record.stringAt("mode") != "fresh")
      turn = tables.findTurn(turn).value_or(turn);
    turn.status.clear();
    tables.saveTurn(turn);
    return inRun = !turn.fingerprint.empty();
  }

  Tables &tables;
  StoredTurn turn;
  bool inRun = false;
};

Error checkHeader(StringRef line, StringRef path) {
  JsonValue found;
  if (readJson(line, 1, found) || found.stringAt("format") != "dialc-state" ||
      !found.find("version") || found.find("version")->written != "1")
    return failure("'" + path + "' is not a dialc state file, and is left as it was");
  return Error::success();
}

} // namespace

void Version1Entries::upgrade(LogEntry &entry, StringRef json) {
  if (entry.type == LogEntry::Type::Start && endsWith(json, startMark)) {
    entry.isForced = true;
    running.insert(entry.node);
  } else if (entry.type == LogEntry::Type::Resolve && running.erase(entry.node) > 0) {
    entry.isForced = true;
  }
}

Error importVersion1(StringRef text, StringRef path, Tables &tables) {
  if (startsWith(header, text))
    return Error::success();
  auto [first, rest] = text.split('\n');
  if (Error error = checkHeader(first, path))
    return error;
  size_t number = 2;
  auto damaged = [&](const Twine &reason) {
    return failure("the state file '" + path + "' is damaged at line " + Twine(number) + ": " +
                   reason + "; it is left as it was, so mend it or use another");
  };
  for (Importer importer(tables); rest.contains('\n'); ++number) {
    StringRef line;
    std::tie(line, rest) = rest.split('\n');
    JsonValue record;
    if (std::optional<JsonFault> fault = readJson(line, 1, record, nullptr, maxJsonDepth + 2))
      return damaged(fault->message);
    if (!importer.add(record, line))
      return damaged("this is no record");
  }
  if (!startsWith(rest, recordStart) && !startsWith(recordStart, rest))
    return damaged("this is no record");
  return Error::success();
}

} // namespace dialc
