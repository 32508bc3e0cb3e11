#include "Run/StateFile.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace dialc {
namespace {

constexpr StringRef header = "{\"format\":\"dialc-state\",\"version\":1}\n";
constexpr StringRef recordStart = "{\"type\":\"";

} // namespace

Expected<std::unique_ptr<StateFile>> StateFile::open(StringRef path, Access access) {
  bool appends = access == Access::Append;
  int flags = O_CLOEXEC | O_NONBLOCK | (appends ? O_RDWR | O_CREAT | O_APPEND : O_RDONLY);
  std::unique_ptr<StateFile> file(new StateFile(path, ::open(path.str().c_str(), flags, 0600)));
  if (file->descriptor < 0 && errno == ENOENT && !appends)
    return file;
  struct stat status {};
  if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0)
    return file->systemError();
  if (!S_ISREG(status.st_mode))
    return failure("the state file '" + path + "' is not a regular file");
  // Whoever can write the journal can put a yes in it.
  if (appends && status.st_uid != geteuid())
    return failure("the state file '" + path + "' belongs to another user");
  // Not flock: a child that is between fork and exec would keep that lock after dialc was killed.
  if (appends && lockf(file->descriptor, F_TLOCK, 0) != 0)
    return errno == EAGAIN || errno == EACCES
               ? failure("the state file '" + path + "' is in use by another run")
               : file->systemError();
  auto buffer = llvm::MemoryBuffer::getOpenFile(file->descriptor, path, -1, false, true);
  if (!buffer)
    return failure("cannot read '" + path + "': " + buffer.getError().message());
  file->text = (*buffer)->getBuffer();
  return file;
}

StateFile::~StateFile() {
  if (descriptor >= 0)
    ::close(descriptor);
}

Error StateFile::systemError() const {
  return failure("cannot use the state file '" + path +
                 "': " + std::generic_category().message(errno));
}

Error StateFile::damaged(size_t line, const Twine &reason) const {
  return failure("the state file '" + path + "' is damaged at line " + Twine(line) + ": " + reason +
                 "; it is left as it was, so mend it or use another");
}

Error StateFile::checkHeader(StringRef line) const {
  JsonValue found;
  if (readJson(line, 1, found) || found.stringAt("format") != "dialc-state" ||
      !found.find("version"))
    return failure("'" + path + "' is not a dialc state file, and is left as it was");
  if (StringRef version = found.find("version")->written; version != "1")
    return failure("the state file '" + path + "' has version " + version.take_front(20) +
                   ", and this dialc reads version 1; use a newer dialc");
  return Error::success();
}

Error StateFile::read(function_ref<Error(const JsonValue &, size_t)> visit) {
  if (text.size() < header.size() && header.startswith(text))
    return Error::success();
  auto [first, rest] = StringRef(text).split('\n');
  if (Error error = checkHeader(first))
    return error;
  size_t number = 2;
  for (; rest.contains('\n'); ++number) {
    StringRef line;
    std::tie(line, rest) = rest.split('\n');
    JsonValue record;
    if (std::optional<JsonFault> fault = readJson(line, 1, record, nullptr, maxJsonDepth + 2))
      return damaged(number, fault->message);
    if (Error error = visit(record, number))
      return error;
  }
  if (!rest.startswith(recordStart) && !recordStart.startswith(rest))
    return damaged(number, "this is no record");
  intact = StringRef(text).rfind('\n') + 1;
  return Error::success();
}

Error StateFile::commit(bool durably) {
  if (pending.empty())
    return Error::success();
  if (!std::exchange(prepared, true)) {
    if (fchmod(descriptor, 0600) != 0 || ftruncate(descriptor, static_cast<off_t>(intact)) != 0)
      return systemError();
    pending.insert(0, intact == 0 ? header : "");
  }
  for (std::string records = std::exchange(pending, {}); !records.empty();) {
    ssize_t count = ::write(descriptor, records.data(), records.size());
    if (count < 0)
      return systemError();
    records.erase(0, count);
  }
  return durably && fdatasync(descriptor) != 0 ? systemError() : Error::success();
}

} // namespace dialc
