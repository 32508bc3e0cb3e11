// The file of `--state`: opens it, makes or migrates it if need be, and locks turns in it.
#pragma once

#include "Store/Tables.h"

#include <memory>

namespace dialc {

class StateFile {
public:
  /// To read changes nothing: a file that is missing, or of version 1, is set up in memory.
  enum class Access : uint8_t { Read, Write };

  static Expected<std::unique_ptr<StateFile>> open(StringRef path, Access access);
  StateFile(const StateFile &) = delete;
  StateFile &operator=(const StateFile &) = delete;
  ~StateFile();

  /// Keeps other runs from the same turn, until this one closes the file or dies.
  Error lock(const StoredTurn &turn);
  /// `body` sees one state of the file.
  Error read(function_ref<void(Tables &)> body);
  /// All of `body` is written, or none. With `durably`, returns once it is on the disk.
  Error write(bool durably, function_ref<void(Tables &)> body);

  StringRef name() const { return path; }

private:
  explicit StateFile(StringRef path) : path(path) {}
  /// Opens the descriptor, and waits until no other run is setting the file up.
  Error openAndLock(Access access);
  Error setUp(Access access);
  Error import(Database &target);
  Error migrate();
  Error checkVersion();
  Error problemOf(const Database &used) const;
  Error systemError() const;

  std::string path;
  /// Holds the locks. -1 if a file that is only to be read does not exist.
  int descriptor = -1;
  std::optional<Database> database;
};

/// Absolute, with links followed, and as it reads back from JSON.
std::string realPath(StringRef path);

} // namespace dialc
