#include "Executors/ScratchFolder.h"

#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

namespace dialc {

Error ScratchFolder::make() {
  Expected<Pipe> pipe = makePipe();
  if (!pipe)
    return pipe.takeError();
  // The cleaner comes first, so that no kill can leave the folder without one.
  pid_t started = 0;
  if (Error error = spawn({.arguments = {"/bin/sh", "-c", R"(read -r _; command -p rm -rf -- "$1")",
                                         "dialc-cleaner", path},
                           .directory = "/",
                           .streams = {pipe->reader.get(), -1, -1}})
                        .moveInto(started))
    return error;
  if (::mkdir(path.c_str(), 0700) != 0) {
    std::string reason = std::generic_category().message(errno);
    kill(started, SIGKILL);
    waitFor(started);
    return failure("cannot make the temporary folder '" + path + "': " + reason);
  }
  cleaner = started;
  cleanerPipe = std::move(pipe->writer);
  return Error::success();
}

Expected<ScratchFile> ScratchFolder::write(StringRef name, StringRef content) {
  if (Error error = cleaner == 0 ? make() : Error::success())
    return error;
  ScratchFile file(new std::string((path + "/" + Twine(++fileCount) + "-" + name).str()),
                   [](const std::string *owned) {
                     ::unlink(owned->c_str());
                     delete owned;
                   });
  std::error_code error;
  llvm::raw_fd_ostream out(*file, error);
  if (!error) {
    out.SetUnbuffered();
    out << content;
    out.close();
    error = out.error();
    out.clear_error();
  }
  if (error)
    return failure("cannot write '" + *file + "': " + error.message());
  return file;
}

void ScratchFolder::remove() {
  if (cleaner == 0)
    return;
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
  kill(cleaner, SIGKILL);
  waitFor(std::exchange(cleaner, 0));
  cleanerPipe = Descriptor();
}

} // namespace dialc
