#include "Executors/Linters.h"

#include "Basic/Document.h"
#include "Basic/Text.h"
#include "Executors/ScratchFolder.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"

#include <deque>
#include <fcntl.h>
#include <filesystem>
#include <sys/wait.h>

namespace dialc {
namespace {

using LintedScript = Linting::Scripts::value_type;
/// The scripts of one process, by the names of their files.
using Batch = std::map<std::string, LintedScript *, std::less<>>;

/// Lines and columns count from 1.
size_t offsetOf(StringRef text, size_t line, size_t column, bool countsCharacters) {
  size_t at = 0;
  for (; line > 1 && text.find('\n', at) != npos; --line)
    at = text.find('\n', at) + 1;
  for (; column > 1 && at < text.size(); --column)
    at += countsCharacters ? characterAt(text, at).size() : 1;
  while (at > 0 && at < text.size() && isContinuationByte(text[at]))
    --at;
  return at;
}

bool readShellCheck(StringRef output, const Batch &batch) {
  // These say that a test, a loop or a `case` has a constant, or that a constant is no number.
  constexpr int aboutConstants[] = {2043, 2050, 2078, 2157, 2170, 2193, 2194, 2195, 2242, 2309};
  Json report = Json::parse(output, nullptr, false);
  if (!report.contains("comments"))
    return false;
  for (const Json &comment : report["comments"]) {
    auto script = batch.find(comment.value("file", ""));
    if (script == batch.end())
      return false;
    auto &[text, findings] = *script->second;
    int number = comment.value("code", 0);
    std::string code = "SC" + std::to_string(number);
    size_t begin = offsetOf(text, comment.value("line", 1), comment.value("column", 1), true);
    size_t end = offsetOf(text, comment.value("endLine", 1), comment.value("endColumn", 1), true);
    findings.push_back({{begin, std::max(begin, end)},
                        "ShellCheck " + code + ": " + comment.value("message", ""),
                        "see https://www.shellcheck.net/wiki/" + code,
                        llvm::is_contained(aboutConstants, number)});
  }
  return true;
}

/// Each finding is a line `FILE:LINE:COLUMN: MESSAGE`. Other lines show the code of a syntax error.
bool readPyflakes(StringRef output, const Batch &batch) {
  bool isUnderstood = output.empty();
  for (StringRef row : llvm::split(output, '\n')) {
    auto [file, rest] = row.split(':');
    auto script = batch.find(std::string_view(file));
    size_t line = 0, column = 0;
    if (script == batch.end() || rest.consumeInteger(10, line) || !rest.consume_front(":"))
      continue;
    isUnderstood = true;
    rest.consumeInteger(10, column);
    StringRef message = rest.ltrim(": ");
    // What is unused does a step no harm.
    if (endsWith(message, "imported but unused") || endsWith(message, "never used") ||
        startsWith(message, "'from "))
      continue;
    auto &[text, findings] = *script->second;
    size_t begin = offsetOf(text, line, column, false);
    StringRef word = StringRef(text).substr(begin).take_while(isIdentifierByte);
    findings.push_back({{begin, begin + word.size()},
                        "pyflakes: " + message.str(),
                        "mend the step; or put <!-- dialc: ignore lint --> before it",
                        startsWith(word, "__") || startsWith(message, "f-string is missing")});
  }
  return isUnderstood;
}

struct Linter {
  Env env;
  StringRef name, flags;
  bool (*read)(StringRef output, const Batch &);

  /// Debian calls pyflakes `pyflakes3`.
  Expected<std::string> findProgram() const {
    for (const char *ending : {"", "3"})
      if (llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name.str() + ending))
        return std::filesystem::absolute(*path).string();
    return failure("--lint needs the program " + quote(name) + ", which is not on the PATH");
  }
};

// docs/lint.md says why each code is left out.
constexpr Linter linters[] = {
    {Env::Shell, "shellcheck",
     "--norc --shell=bash --format=json1 --severity=info "
     "--exclude=SC1090,SC1091,SC2012,SC2029,SC2034,SC2046,SC2153,SC2154,SC2155,SC2164",
     readShellCheck},
    {Env::Python, "pyflakes", "", readPyflakes}};

/// One process of a linter.
class LinterRun {
public:
  explicit LinterRun(const Linter &linter) : linter(linter) {}

  Error start(ArrayRef<LintedScript *> scripts, ScratchFolder &scratch) {
    Spawn request;
    if (Error error = linter.findProgram().moveInto(request.arguments.emplace_back()))
      return error;
    forEachWord(linter.flags, [&](StringRef flag) { request.arguments.push_back(flag.str()); });
    for (LintedScript *script : scripts) {
      if (Error error = scratch.write("step", script->first + "\n").moveInto(files.emplace_back()))
        return error;
      request.arguments.push_back(llvm::sys::path::filename(*files.back()).str());
      batch[request.arguments.back()] = script;
    }
    if (Error error = scratch.write("report", "").moveInto(report))
      return error;
    Descriptor output(::open(report->c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    request.directory = llvm::sys::path::parent_path(*report).str();
    request.streams = {-1, output.get(), output.get()};
    return spawn(request).moveInto(child);
  }

  Error finish() {
    int status = waitFor(child);
    auto buffer = llvm::MemoryBuffer::getFile(*report);
    StringRef output = buffer ? (*buffer)->getBuffer() : "";
    if (!buffer || !WIFEXITED(status) || WEXITSTATUS(status) > 1 || !linter.read(output, batch))
      return failure(quote(linter.name) + " failed: " + printable(excerpt(output, 200)));
    return Error::success();
  }

private:
  const Linter &linter;
  Batch batch;
  std::vector<ScratchFile> files;
  ScratchFile report;
  pid_t child = 0;
};

} // namespace

Error addLinter(StringRef name, Linting &linting) {
  for (const Linter &linter : linters)
    if (linter.name == name) {
      linting.scripts[linter.env];
      return linter.findProgram().takeError();
    }
  return failure("--lint takes shellcheck and pyflakes, and not " + quote(name));
}

Error runLinters(Linting &linting, unsigned jobs) {
  jobs = llvm::hardware_concurrency(jobs).compute_thread_count();
  // A process must be worth its start, and its arguments must fit.
  constexpr size_t fewestScripts = 50, mostScripts = 2000;
  llvm::SmallString<128> folder;
  llvm::sys::fs::createUniquePath("dialc-lint-%%%%%%%%%%%%", folder, true);
  ScratchFolder scratch(folder.str().str());
  std::deque<LinterRun> running;
  Error error = Error::success();
  auto finishUpTo = [&](size_t left) {
    for (; running.size() > left; running.pop_front())
      error = llvm::joinErrors(std::move(error), running.front().finish());
  };
  for (const Linter &linter : linters) {
    std::vector<LintedScript *> all;
    if (auto found = linting.scripts.find(linter.env); found != linting.scripts.end())
      for (LintedScript &script : found->second)
        all.push_back(&script);
    size_t size = std::clamp(all.size() / jobs + 1, fewestScripts, mostScripts);
    for (size_t begin = 0; begin < all.size() && !error; begin += size) {
      finishUpTo(jobs - 1);
      if (Error failed = running.emplace_back(linter).start(
              ArrayRef(all).drop_front(begin).take_front(size), scratch)) {
        running.pop_back();
        error = llvm::joinErrors(std::move(error), std::move(failed));
      }
    }
  }
  finishUpTo(0);
  return error;
}

} // namespace dialc
