// The C library's calls for files and processes, done by Node in tools/node/system.js.
//
// Emscripten's own layer for Node takes every stream for a terminal, cannot read a named pipe, and
// makes three more calls for each file.
#include <array>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <string>
#include <sys/stat.h>
#include <unistd.h>

/// Each gives a negated errno if it fails. One that makes a text gives its size, and `take` copies
/// the text.
#define NODE(name) __attribute__((import_module("node"), import_name(#name))) int name
namespace node {
NODE(open)(const char *path, int flags, unsigned mode);
NODE(close)(int file);
/// A negative offset is the file's own position.
NODE(read)(int file, void *bytes, size_t size, double offset);
NODE(write)(int file, const void *bytes, size_t size);
/// Of the path if there is one, and else of the file.
NODE(status)(const char *path, int file, bool followsLinks, uint64_t *fields);
NODE(access)(const char *path, int mode);
NODE(changeMode)(const char *path, int file, unsigned mode);
NODE(changeOwner)(int file, unsigned user, unsigned group);
NODE(makeFolder)(const char *path, unsigned mode);
NODE(rename)(const char *from, const char *to);
NODE(remove)(const char *path);
NODE(isTerminal)(int file);
NODE(realPath)(const char *path);
NODE(readLink)(const char *path);
/// For each entry its d_type, its name and a NUL.
NODE(list)(const char *folder);
/// What the script prints. It fails if the script does.
NODE(shell)(const char *script);
NODE(take)(char *bytes);
} // namespace node

namespace {

int checked(int result) {
  if (result >= 0)
    return result;
  errno = -result;
  return -1;
}

bool takeText(int size, std::string &text) {
  text.resize(std::max(size, 0));
  return checked(size) >= 0 && node::take(text.data()) == 0;
}

int fillStatus(const char *path, int file, bool followsLinks, struct stat *status) {
  std::array<uint64_t, 7> fields{};
  if (checked(node::status(path, file, followsLinks, fields.data())) < 0)
    return -1;
  auto [device, inode, mode, links, user, group, size] = fields;
  *status = {};
  status->st_dev = device;
  status->st_ino = inode;
  status->st_mode = mode;
  status->st_nlink = links;
  status->st_uid = user;
  status->st_gid = group;
  status->st_size = static_cast<off_t>(size);
  return 0;
}

struct Listing {
  std::string entries;
  size_t at = 0;
  dirent current{};
};

} // namespace

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier): POSIX names them.
extern "C" {

int open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  unsigned mode = (flags & O_CREAT) != 0 ? va_arg(rest, unsigned) : 0;
  va_end(rest);
  return checked(node::open(path, flags, mode));
}

int close(int file) { return checked(node::close(file)); }
ssize_t read(int file, void *to, size_t size) { return checked(node::read(file, to, size, -1)); }
ssize_t pread(int file, void *to, size_t size, off_t offset) {
  return checked(node::read(file, to, size, static_cast<double>(offset)));
}
ssize_t write(int file, const void *from, size_t size) {
  return checked(node::write(file, from, size));
}
/// Node cannot tell a position, so every file is read and written as a pipe is.
off_t lseek(int, off_t, int) { return checked(-ESPIPE); }
int isatty(int file) { return node::isTerminal(file); }
int fcntl(int, int, ...) { return 0; }
/// Node cannot look without waiting. So input is ready only for a caller that is willing to wait.
int poll(pollfd *, nfds_t, int timeout) { return timeout != 0 ? 1 : 0; }

int stat(const char *path, struct stat *status) { return fillStatus(path, -1, true, status); }
int lstat(const char *path, struct stat *status) { return fillStatus(path, -1, false, status); }
int fstat(int file, struct stat *status) { return fillStatus(nullptr, file, true, status); }
int access(const char *path, int mode) { return checked(node::access(path, mode)); }
int chmod(const char *path, mode_t mode) { return checked(node::changeMode(path, -1, mode)); }
int fchmod(int file, mode_t mode) { return checked(node::changeMode(nullptr, file, mode)); }
int fchown(int file, uid_t user, gid_t group) {
  return checked(node::changeOwner(file, user, group));
}
int mkdir(const char *path, mode_t mode) { return checked(node::makeFolder(path, mode)); }
int rename(const char *from, const char *to) { return checked(node::rename(from, to)); }
int remove(const char *path) { return checked(node::remove(path)); }

char *realpath(const char *path, char *resolved) {
  std::string real;
  if (!takeText(node::realPath(path), real) || (real.size() >= PATH_MAX && checked(-ENAMETOOLONG)))
    return nullptr;
  return resolved ? std::strcpy(resolved, real.c_str()) : strdup(real.c_str());
}

char *getcwd(char *folder, size_t size) {
  if (folder && size < PATH_MAX && checked(-ERANGE))
    return nullptr;
  return realpath(".", folder);
}

ssize_t readlink(const char *path, char *to, size_t size) {
  std::string target;
  return takeText(node::readLink(path), target) ? static_cast<ssize_t>(target.copy(to, size)) : -1;
}

DIR *opendir(const char *folder) {
  Listing listing;
  return takeText(node::list(folder), listing.entries)
             ? reinterpret_cast<DIR *>(new Listing(std::move(listing)))
             : nullptr;
}

dirent *readdir(DIR *folder) {
  auto &[entries, at, current] = *reinterpret_cast<Listing *>(folder);
  if (at >= entries.size())
    return nullptr;
  current.d_type = entries[at++];
  at += std::snprintf(current.d_name, sizeof current.d_name, "%s", &entries[at]) + 1;
  return &current;
}

int closedir(DIR *folder) {
  delete reinterpret_cast<Listing *>(folder);
  return 0;
}

FILE *popen(const char *script, const char *) {
  std::string output;
  FILE *pipe =
      takeText(node::shell(script), output) ? fmemopen(nullptr, output.size() + 1, "w+") : nullptr;
  if (pipe) {
    std::fwrite(output.data(), 1, output.size(), pipe);
    std::fseek(pipe, 0, SEEK_SET);
  }
  return pipe;
}

int pclose(FILE *pipe) { return std::fclose(pipe); }
}
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)
