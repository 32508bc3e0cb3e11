#include "Files/Output.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <atomic>
#include <csignal>
#include <filesystem>
#include <mutex>
#include <optional>
#include <unistd.h>

namespace dialc {
namespace {

namespace fs = llvm::sys::fs;
/// Returns whether it wrote all that it meant to.
using Writer = function_ref<bool(raw_ostream &)>;

constexpr fs::perms ownerOnly = fs::perms(0600);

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

std::error_code writeInPlace(StringRef path, Readers readers, Writer write) {
  bool isPrivate = readers == Readers::OwnerOnly;
  int descriptor = -1;
  std::error_code error =
      fs::openFileForWrite(path, descriptor, fs::CD_CreateAlways, fs::OF_None,
                           isPrivate ? ownerOnly : fs::all_read | fs::all_write);
  if (error)
    return error;
  if (isPrivate && fs::is_regular_file(path))
    error = fs::setPermissions(descriptor, ownerOnly);
  if (!error)
    error = writeTo(descriptor, write);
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

/// LLVM's handlers take over each signal that ends a process. One that was ignored, as under
/// `nohup`, or that the command handles itself, is given back.
void removeOnSignal(StringRef path) {
  static std::once_flag installed;
  std::call_once(installed, [] {
    std::array<struct sigaction, SIGSYS + 1> before{};
    for (int number = 1; number <= SIGSYS; ++number)
      sigaction(number, nullptr, &before[number]);
    llvm::sys::SetInterruptFunction(nullptr);
    for (int number = 1; number <= SIGSYS; ++number)
      if (before[number].sa_handler != SIG_DFL)
        sigaction(number, &before[number], nullptr);
  });
  // LLVM's list never shrinks, and is walked each time. A command's long-lived outputs come first.
  if (static std::atomic<size_t> count = 0; ++count < 100)
    llvm::sys::RemoveFileOnSignal(path);
}

/// Fills a new file, and puts it in the target's place.
Error commit(int descriptor, StringRef temporary, StringRef target, const fs::file_status &old,
             Writer write) {
  auto remover = llvm::make_scope_exit([&] { std::ignore = fs::remove(temporary); });
  std::error_code error = writeTo(descriptor, write);
  if (!error && fs::exists(old)) {
    // Only root can give a file away, so this may fail.
    std::ignore = fs::changeFileOwnership(descriptor, old.getUser(), old.getGroup());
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

Error replace(StringRef path, const fs::file_status &old, Readers readers, Writer write) {
  std::filesystem::path target = targetOf(path);
  std::error_code error =
      fs::exists(old) ? fs::access(path, fs::AccessMode::Write) : std::error_code();
  int descriptor = -1;
  llvm::SmallString<128> temporary;
  if (!error)
    error = fs::createUniqueFile(
        (target.parent_path() / ".dialc-%%%%%%%%").string(), descriptor, temporary, fs::OF_None,
        fs::exists(old) || readers == Readers::OwnerOnly ? ownerOnly
                                                         : fs::all_read | fs::all_write);
  if (error)
    return llvm::errorCodeToError(error);
  removeOnSignal(temporary);
  return commit(descriptor, temporary, target.string(), old, write);
}

Error writePath(StringRef path, bool atomically, Readers readers, Writer write) {
  if (path == "-" || path == "/dev/stdout" || path == "/dev/stderr")
    return llvm::errorCodeToError(
        writeTo(path == "/dev/stderr" ? STDERR_FILENO : STDOUT_FILENO, write));
  fs::file_status status;
  if (!atomically || (!fs::status(path, status) && !fs::is_regular_file(status)))
    return llvm::errorCodeToError(writeInPlace(path, readers, write));
  if (readers == Readers::OwnerOnly && fs::exists(status)) {
    status.permissions(ownerOnly);
    // A file with hard links is not replaced, but written over.
    if (std::error_code error = fs::setPermissions(path, ownerOnly))
      return llvm::errorCodeToError(error);
  }
  return replace(path, status, readers, write);
}

Error cannotWrite(StringRef path, const Twine &reason) {
  return failure("cannot write " + (path == "-" ? "to standard output" : "'" + path.str() + "'") +
                 ": " + reason);
}

Error writeAndReport(StringRef path, bool atomically, Readers readers,
                     function_ref<Error(raw_ostream &)> write) {
  std::optional<std::string> ownFailure;
  Error error = writePath(path, atomically, readers, [&](raw_ostream &out) {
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

Error writeOutput(StringRef path, function_ref<void(raw_ostream &)> write, Readers readers) {
  return writeAndReport(path, true, readers, [&](raw_ostream &out) {
    write(out);
    return Error::success();
  });
}

Error writeOutputOrFail(StringRef path, function_ref<Error(raw_ostream &)> write) {
  return writeAndReport(path, true, Readers::Usual, write);
}

Error streamOutput(StringRef path, function_ref<Error(raw_ostream &)> write, Readers readers) {
  return writeAndReport(path, false, readers, write);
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

bool isCapableTerminal(int descriptor) {
  return isatty(descriptor) && StringRef(std::getenv("TERM")) != "dumb";
}

bool wantsColour(int descriptor) {
  return StringRef(std::getenv("NO_COLOR")).empty() && isCapableTerminal(descriptor);
}

} // namespace dialc
