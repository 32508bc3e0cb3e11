#include "Support/Bash.h"

#include "Basic/JsonWriter.h"
#include "Commands/Slots.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <fstream>

namespace dialc {
namespace {

std::string contentOf(const std::filesystem::path &path) {
  auto buffer = llvm::MemoryBuffer::getFile(path.string());
  return buffer ? (*buffer)->getBuffer().str() : "";
}

std::vector<std::string> variablesOf(const BoundCommand &command,
                                     const std::filesystem::path &folder,
                                     std::vector<std::string> variables) {
  for (const BoundValue &value : command.values)
    variables.push_back(value.name + "=" + valueText(value.json));
  if (command.handsOnDirectory)
    variables.push_back(directoryFileVariable.str() + "=" + (folder / "directory").string());
  return variables;
}

} // namespace

std::vector<Slot> markedSlots(StringRef text) {
  std::vector<Slot> slots;
  for (size_t at = text.find("{{"); at != npos; at = text.find("{{", at + 1))
    if (StringRef mark = text.substr(at, 5); mark == "{{v}}" || mark == "{{n}}")
      slots.push_back({{at, at + mark.size()}, mark == "{{n}}"});
  return slots;
}

Bash::Bash() {
  llvm::SmallString<64> path;
  llvm::cantFail(llvm::errorCodeToError(llvm::sys::fs::createUniqueDirectory("dialc-bash", path)));
  folder = std::filesystem::canonical(path.c_str());
}

Bash::~Bash() { std::filesystem::remove_all(folder); }

BashResult Bash::parse(StringRef text) const { return start(text, {"-O", "extglob", "-n"}, {}); }

BashResult Bash::run(const BoundCommand &command) const {
  return start(command.text, bashFlags, variablesOf(command, folder, {}));
}

BashResult Bash::runStep(const Twine &script, StringRef value) const {
  std::string text = script.str();
  std::vector<Slot> slots = markedSlots(text);
  Expected<BoundCommand> bound = bindCommand(
      Env::Shell, text, slots, std::vector<std::string>(slots.size(), jsonString(value)));
  if (!bound) {
    std::filesystem::remove_all(workingFolder());
    return {refused, "", llvm::toString(bound.takeError())};
  }
  return start(bound->text, bashFlags, variablesOf(*bound, folder, {"DIAL_V=" + value.str()}));
}

BashResult Bash::start(StringRef text, ArrayRef<StringRef> flags,
                       ArrayRef<std::string> variables) const {
  for (const char *name : {"work", "output", "errors", "directory"})
    std::filesystem::remove_all(folder / name);
  std::filesystem::create_directory(workingFolder());
  std::string script = folder / "script";
  std::string output = folder / "output";
  std::string errors = folder / "errors";
  std::string work = workingFolder();
  std::ofstream(script) << text.str();
  std::vector<StringRef> words = {
      "env", "-i", "--default-signal=PIPE", "-C", work, "PATH=/usr/bin:/bin", "LC_ALL=C.UTF-8"};
  words.insert(words.end(), variables.begin(), variables.end());
  words.emplace_back("bash");
  words.insert(words.end(), flags.begin(), flags.end());
  words.emplace_back(script);
  int status = llvm::sys::ExecuteAndWait("/usr/bin/env", words, {},
                                         {StringRef(), StringRef(output), StringRef(errors)});
  // LLVM takes the statuses 126 and 127 for a failure to start.
  return {status, contentOf(output), contentOf(errors), contentOf(folder / "directory")};
}

} // namespace dialc
