#include "Files/Output.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <atomic>
#include <filesystem>
#include <optional>
#include <unistd.h>

namespace dialc {
namespace {

namespace fs = llvm::sys::fs;
/// Returns whether it wrote all that it meant to.
using Writer = function_ref<bool(raw_ostream &)>;

std::error_code writeTo(int descriptor, Writer write) {
  llvm::raw_fd_ostream out(descriptor, false);
  if (!out.is_displayed())
    out.SetBufferSize(1 << 16);
  bool whole = write(out);
  out.flush();
  std::error_code error = whole ? out.error() : std::make_error_code(std::errc::operation_canceled);
  out.clear_error();
  return error;
}

std::error_code writeInPlace(StringRef path, Writer write) {
  int descriptor = -1;
  if (std::error_code error = fs::openFileForWrite(path, descriptor))
    return error;
  std::error_code error = writeTo(descriptor, write);
  ::close(descriptor);
  return error;
}

/// Where a chain of symbolic links ends, even if nothing is there yet.
std::string targetOf(StringRef path) {
  constexpr int mostLinks = 40;
  std::filesystem::path target = path.str();
  std::error_code error;
  for (int count = 0; count < mostLinks && std::filesystem::is_symlink(target, error); ++count)
    target = target.parent_path() / std::filesystem::read_symlink(target, error);
  return target;
}

/// Fills a new file, and puts it in the target's place.
Error commit(int descriptor, StringRef temporary, StringRef target, const fs::file_status &old,
             Writer write) {
  auto remover = llvm::make_scope_exit([&] { fs::remove(temporary); });
  std::error_code error = writeTo(descriptor, write);
  if (!error && fs::exists(old)) {
    // Only root can give a file away, so this may fail.
    static_cast<void>(fs::changeFileOwnership(descriptor, old.getUser(), old.getGroup()));
    error = fs::setPermissions(descriptor, old.permissions());
  }
  if (::close(descriptor) != 0 && !error)
    error = {errno, std::generic_category()};
  if (error || old.getLinkCount() <= 1)
    return llvm::errorCodeToError(error ? error : fs::rename(temporary, target));
  // A rename would part a file from its hard links, so the finished text is copied into it.
  if (error = fs::copy_file(temporary, target); !error)
    return Error::success();
  remover.release();
  return failure(error.message() + "; its whole new text is in '" + temporary + "'");
}

Error replace(StringRef path, const fs::file_status &old, Writer write) {
  std::filesystem::path target = targetOf(path);
  std::error_code error =
      fs::exists(old) ? fs::access(path, fs::AccessMode::Write) : std::error_code();
  int descriptor = -1;
  llvm::SmallString<128> temporary;
  if (!error)
    error = fs::createUniqueFile(
        (target.parent_path() / ".dialc-%%%%%%%%").string(), descriptor, temporary, fs::OF_None,
        fs::exists(old) ? fs::owner_read | fs::owner_write : fs::all_read | fs::all_write);
  if (error)
    return llvm::errorCodeToError(error);
  // LLVM's list never shrinks, and is walked each time. A command's long-lived outputs come first.
  if (static std::atomic<size_t> count = 0; ++count < 100)
    llvm::sys::RemoveFileOnSignal(temporary);
  return commit(descriptor, temporary, target.string(), old, write);
}

Error writePath(StringRef path, bool atomically, Writer write) {
  if (path == "-" || path == "/dev/stdout" || path == "/dev/stderr")
    return llvm::errorCodeToError(
        writeTo(path == "/dev/stderr" ? STDERR_FILENO : STDOUT_FILENO, write));
  fs::file_status status;
  if (!atomically || (!fs::status(path, status) && !fs::is_regular_file(status)))
    return llvm::errorCodeToError(writeInPlace(path, write));
  return replace(path, status, write);
}

Error cannotWrite(StringRef path, const Twine &reason) {
  return failure("cannot write " + (path == "-" ? "to standard output" : "'" + path.str() + "'") +
                 ": " + reason);
}

Error writeAndReport(StringRef path, bool atomically, function_ref<Error(raw_ostream &)> write) {
  std::optional<std::string> ownFailure;
  Error error = writePath(path, atomically, [&](raw_ostream &out) {
    if (Error own = write(out))
      ownFailure = llvm::toString(std::move(own));
    return !ownFailure;
  });
  if (!error)
    return error;
  std::string reason = llvm::toString(std::move(error));
  return ownFailure ? failure(*ownFailure) : cannotWrite(path, reason);
}

} // namespace

Error writeOutput(StringRef path, function_ref<void(raw_ostream &)> write) {
  return writeOutputOrFail(path, [&](raw_ostream &out) {
    write(out);
    return Error::success();
  });
}

Error writeOutputOrFail(StringRef path, function_ref<Error(raw_ostream &)> write) {
  return writeAndReport(path, true, write);
}

Error streamOutput(StringRef path, function_ref<Error(raw_ostream &)> write) {
  return writeAndReport(path, false, write);
}

Error checkWritable(StringRef path) {
  if (path == "-")
    return Error::success();
  if (fs::is_directory(path))
    return cannotWrite(path, "it is a folder");
  std::string folder = (std::filesystem::path(targetOf(path)).parent_path() / ".").string();
  std::error_code error = fs::access(fs::exists(path) ? path : folder, fs::AccessMode::Write);
  return error ? cannotWrite(path, error.message()) : Error::success();
}

bool hasFailed(raw_ostream &output) {
  return static_cast<llvm::raw_fd_ostream &>(output).has_error();
}

} // namespace dialc
