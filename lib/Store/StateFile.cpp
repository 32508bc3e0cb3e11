#include "Store/StateFile.h"

#include "Basic/JsonWriter.h"
#include "Commands/Slots.h"
#include "Store/Version1.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

namespace dialc {
namespace {

/// dialc locks bytes far beyond those that SQLite does: this one, and one above it for each turn.
constexpr off_t setUpByte = off_t{1} << 40;

/// A lock of the open file, not of the process: SQLite's own closing and unlocking leave it alone.
struct flock lockOn(off_t byte) {
  return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

bool isSqlite(int descriptor) {
  constexpr StringRef magic = "SQLite format 3";
  std::string start(magic.size(), '\0');
  return pread(descriptor, start.data(), start.size(), 0) > 0 && start == magic;
}

std::filesystem::path resolved(StringRef path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path.str(), ignored), ignored);
}

/// False, with errno set, if it fails.
bool syncPath(const std::filesystem::path &path) {
  int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  bool synced = descriptor >= 0 && fsync(descriptor) == 0;
  if (descriptor >= 0)
    ::close(descriptor);
  return synced;
}

} // namespace

std::string realPath(StringRef path) { return valueText(jsonString(resolved(path).string())); }

Expected<std::unique_ptr<StateFile>> StateFile::open(StringRef path, Access access) {
  std::unique_ptr<StateFile> file(new StateFile(path));
  if (Error error = file->setUp(access))
    return error;
  return file;
}

StateFile::~StateFile() {
  // Closing any descriptor of the file would drop the locks that SQLite still holds.
  database.reset();
  if (descriptor >= 0)
    ::close(descriptor);
}

Error StateFile::systemError() const {
  return failure("cannot use the state file '" + path +
                 "': " + std::generic_category().message(errno));
}

Error StateFile::problemOf(const Database &used) const {
  return used.problem().empty()
             ? Error::success()
             : failure("cannot use the state file '" + path + "': " + used.problem());
}

Error StateFile::openAndLock(Access access) {
  bool writes = access == Access::Write;
  // A migration puts another file in its place, perhaps while this waits for the lock.
  for (struct stat opened{}, named{};
       descriptor < 0 || stat(path.c_str(), &named) != 0 || named.st_ino != opened.st_ino;) {
    if (descriptor >= 0)
      ::close(descriptor);
    descriptor =
        ::open(path.c_str(), O_CLOEXEC | O_NONBLOCK | (writes ? O_RDWR | O_CREAT : O_RDONLY), 0600);
    if (descriptor < 0 && errno == ENOENT && !writes)
      return Error::success();
    if (descriptor < 0 || fstat(descriptor, &opened) != 0)
      return systemError();
    if (!S_ISREG(opened.st_mode))
      return failure("the state file '" + path + "' is not a regular file");
    // Whoever can write the journal can put a yes in it.
    if (writes && opened.st_uid != geteuid())
      return failure("the state file '" + path + "' belongs to another user");
    if (!writes || isSqlite(descriptor))
      return Error::success();
    // dialc 0.1 locks the whole file, for as long as it runs.
    if (struct flock held = lockOn(setUpByte);
        fcntl(descriptor, F_OFD_GETLK, &held) == 0 && held.l_type != F_UNLCK && held.l_len == 0)
      return failure("the state file '" + path + "' is in use by a run of dialc 0.1");
    if (struct flock wanted = lockOn(setUpByte); fcntl(descriptor, F_OFD_SETLKW, &wanted) != 0)
      return systemError();
  }
  return Error::success();
}

Error StateFile::setUp(Access access) {
  if (Error error = openAndLock(access))
    return error;
  if (!isSqlite(descriptor)) {
    if (access == Access::Read)
      return import(database.emplace(":memory:"));
    if (Error error = migrate())
      return error;
    ::close(std::exchange(descriptor, -1));
    return setUp(access);
  }
  database.emplace(resolved(path));
  if (Error error = checkVersion())
    return error;
  return access == Access::Write && fchmod(descriptor, 0600) != 0 ? systemError()
                                                                  : Error::success();
}

Error StateFile::checkVersion() {
  int64_t application = database->number("PRAGMA application_id");
  int64_t version = database->number("PRAGMA user_version");
  if (Error error = problemOf(*database))
    return error;
  if (application != stateApplicationId)
    return failure("'" + path + "' is not a dialc state file, and is left as it was");
  if (version != stateVersion)
    return failure("the state file '" + path + "' has version " + Twine(version) +
                   ", and this dialc reads version " + Twine(stateVersion) + "; use a newer dialc");
  return Error::success();
}

Error StateFile::import(Database &target) {
  auto text = descriptor < 0 ? llvm::MemoryBuffer::getMemBuffer("")
                             : llvm::MemoryBuffer::getOpenFile(descriptor, path, -1, false);
  if (!text)
    return failure("cannot read '" + path + "': " + text.getError().message());
  // Nobody sees this database until it is whole.
  target.runAll("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
  Tables tables(target);
  tables.create();
  if (Error error = importVersion1((*text)->getBuffer(), path, tables))
    return error;
  target.runAll("COMMIT; PRAGMA journal_mode = WAL");
  return problemOf(target);
}

/// A new file is made in the same way, from an empty one.
Error StateFile::migrate() {
  std::filesystem::path target = resolved(path);
  std::string temporary = target.string() + "-dialc-new";
  // A migration that was killed leaves these.
  for (const char *suffix : {"-dialc-new", "-dialc-new-wal", "-dialc-new-shm"})
    ::unlink((target.string() + suffix).c_str());
  int made = ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (made < 0 || ::close(made) != 0)
    return systemError();
  std::optional<Database> fresh(temporary);
  Error error = import(*fresh);
  fresh.reset();
  // SQLite would take the write-ahead log of a state file that was deleted for this one's.
  for (const char *suffix : {"-wal", "-shm"})
    if (!error)
      ::unlink((target.string() + suffix).c_str());
  if (!error && !(syncPath(temporary) && ::rename(temporary.c_str(), target.c_str()) == 0 &&
                  syncPath(target.parent_path())))
    error = systemError();
  if (error)
    ::unlink(temporary.c_str());
  return error;
}

Error StateFile::lock(const StoredTurn &turn) {
  std::string identity = jsonString(turn.session.host) + jsonString(turn.session.envelope) +
                         (turn.name.empty() ? turn.fingerprint : jsonString(turn.name));
  struct flock wanted = lockOn(setUpByte + 1 + static_cast<off_t>(llvm::xxHash64(identity) >> 2));
  // A child that a killed run had only just started shares its lock for a moment.
  for (int attempt = 0; attempt < 100; ++attempt) {
    if (fcntl(descriptor, F_OFD_SETLK, &wanted) == 0)
      return Error::success();
    if (errno != EAGAIN && errno != EACCES)
      return systemError();
    usleep(10'000);
  }
  return failure("this turn is in use by another run with the state file '" + path + "'");
}

Error StateFile::read(function_ref<void(Tables &)> body) {
  Tables tables(*database);
  database->run("BEGIN");
  body(tables);
  database->run("COMMIT");
  return problemOf(*database);
}

Error StateFile::write(bool durably, function_ref<void(Tables &)> body) {
  Tables tables(*database);
  database->runAll(durably ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
  database->run("BEGIN IMMEDIATE");
  body(tables);
  database->run("COMMIT");
  return problemOf(*database);
}

} // namespace dialc
