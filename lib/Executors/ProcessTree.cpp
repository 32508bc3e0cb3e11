#include "Executors/ProcessTree.h"

#include "Basic/LLVM.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <map>

namespace dialc {
namespace {

struct ProcessStatus {
  pid_t id = 0, parent = 0, session = 0;
  bool isZombie = false;
};

std::vector<ProcessStatus> listProcesses() {
  std::vector<ProcessStatus> all;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry("/proc", error), end; !error && entry != end;
       entry.increment(error)) {
    ProcessStatus process;
    if (llvm::sys::path::filename(entry->path()).getAsInteger(10, process.id))
      continue;
    // proc(5): after the name in parentheses come the state, the parent, the group and the session.
    auto file = llvm::MemoryBuffer::getFileAsStream(entry->path() + "/stat");
    SmallVector<StringRef> fields;
    if (file)
      (*file)->getBuffer().rsplit(") ").second.split(fields, ' ', 4);
    if (fields.size() < 4 || fields[1].getAsInteger(10, process.parent) ||
        fields[3].getAsInteger(10, process.session))
      continue;
    process.isZombie = fields[0] == "Z";
    all.push_back(process);
  }
  return all;
}

} // namespace

bool ProcessTree::isMarked(pid_t process) const {
  if (marker.empty() || earlier.contains(process))
    return false;
  auto file = llvm::MemoryBuffer::getFileAsStream("/proc/" + Twine(process) + "/environ");
  return file && (*file)->getBuffer().contains(marker);
}

std::vector<pid_t> ProcessTree::members() {
  std::vector<ProcessStatus> all = listProcesses();
  if (earlier.empty())
    for (const ProcessStatus &process : all)
      earlier.insert(process.id);
  std::vector<const ProcessStatus *> found;
  std::multimap<pid_t, const ProcessStatus *> othersByParent;
  for (const ProcessStatus &process : all) {
    if (sessions.contains(process.session) || isMarked(process.id))
      found.push_back(&process);
    else
      othersByParent.emplace(process.parent, &process);
  }
  std::vector<pid_t> living;
  for (size_t index = 0; index < found.size(); ++index) {
    const ProcessStatus &process = *found[index];
    // A session that the process starts later will have its id.
    sessions.insert({process.session, process.id});
    while (auto child = othersByParent.extract(process.id))
      found.push_back(child.mapped());
    if (!process.isZombie)
      living.push_back(process.id);
  }
  return living;
}

void ProcessTree::signal(int number) {
  // Another user's process, as under sudo, cannot be stopped, and may go on starting others.
  constexpr int maxRounds = 20;
  std::set<pid_t> stopped;
  size_t before = npos;
  for (int round = 0; round < maxRounds && before != stopped.size(); ++round) {
    before = stopped.size();
    for (pid_t member : members())
      if (stopped.insert(member).second)
        kill(member, SIGSTOP);
  }
  // Without /proc, only the group can be reached.
  if (stopped.empty())
    kill(-root, number);
  for (int each : {number, SIGCONT})
    for (pid_t member : stopped)
      kill(member, each);
}

} // namespace dialc
