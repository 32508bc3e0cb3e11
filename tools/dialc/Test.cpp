#include "Files/Input.h"
#include "Files/Output.h"
#include "Files/Parallel.h"
#include "Files/TestPaths.h"
#include "InputFlags.h"
#include "Testing/Reports.h"
#include "Testing/Tester.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>
#include <unistd.h>

namespace dialc {
namespace {

namespace fs = llvm::sys::fs;

/// A turn with all of its test files, which together give its coverage.
struct Job {
  /// Empty if the file has no turn.
  std::string turn;
  std::vector<TestFile> files;
};

/// What one thread hands back.
struct Findings {
  std::vector<FileVerdicts> files;
  std::vector<std::string> ioErrors;
};

std::string turnOf(const TestFile &file) {
  if (!file.turn())
    return turnBeside(file.source.name);
  if (llvm::sys::path::is_absolute(file.turn()->text))
    return file.turn()->text;
  llvm::SmallString<128> path = llvm::sys::path::parent_path(file.source.name);
  llvm::sys::path::append(path, file.turn()->text);
  llvm::sys::path::remove_dots(path);
  return path == "-" ? "./-" : path.str().str();
}

class TestCommand {
public:
  Expected<Exit> run(const Invocation &invocation) {
    input.strict.setDescription("As --coverage, and fail if something is not reached");
    if (Error error = input.parse(invocation, &output))
      return error;
    if (Error error = readFlags())
      return error;
    if (Error error = findJobs())
      return error;
    if (Error error = protectInputs())
      return error;
    inParallel(jobs.size(), threads, [&](size_t begin, size_t end) -> Delivery {
      Findings findings;
      for (size_t index = begin; index < end; ++index)
        runJob(jobs[index], findings);
      return [this, findings = std::move(findings)]() mutable {
        llvm::move(findings.files, std::back_inserter(files));
        llvm::for_each(findings.ioErrors, [&](StringRef message) { noteIoError(message); });
      };
    });
    return report();
  }

private:
  Error readFlags() {
    if (format != "text" && format != "json" && format != "github")
      return failure("unknown format " + quote(format) +
                     "; use text, json or github, or --report junit=FILE");
    junitPath = reportFlag;
    if (reportFlag.getNumOccurrences() > 0 &&
        (!junitPath.consume_front("junit=") || junitPath.empty() || junitPath == "-"))
      return failure("--report takes junit=FILE");
    if (!junitPath.empty() && absolutePath(junitPath) == absolutePath(output))
      return failure("'" + junitPath + "' is named for two reports");
    if (input.paths.empty() || llvm::is_contained(input.paths, "-"))
      return failure("nothing to test: name a test file, a turn or a folder");
    if (input.strict.getNumOccurrences() > 0 && input.strict)
      coverage = true;
    options = {filter, update, coverage};
    for (const auto &[env, command] : input.config.executors)
      options.ownEnvs.insert(env);
    return Error::success();
  }

  void noteIoError(const Twine &message) {
    printError(message);
    hadIoError = true;
  }

  Error findJobs() {
    FoundFiles found = findFiles(
        input.paths,
        [&](StringRef name) {
          return isTestFile(name) ||
                 ((update || coverage) && (!dialEnding(name).empty() || !wuceEnding(name).empty()));
        },
        input.config);
    llvm::for_each(found.failures, [&](StringRef message) { noteIoError(message); });
    llvm::for_each(found.warnings, printWarning);

    std::vector<std::string> turns, testPaths;
    llvm::StringSet<> seen;
    for (const std::string &path : found.paths) {
      if (!fs::exists(path))
        return failure("cannot read '" + path + "': no such file");
      bool isTurn = !endsWithAnyCase(path, ".toml");
      if (isTurn)
        turns.push_back(path);
      std::string testPath = isTurn ? testFileBeside(path) : path;
      if (fs::exists(testPath) && seen.insert(absolutePath(testPath)).second)
        testPaths.push_back(std::move(testPath));
    }
    readTestFiles(testPaths, [](StringRef) { return true; });
    readNeighbours(seen);
    for (const std::string &turn : turns)
      if (!jobOfTurn.contains(absolutePath(turn)))
        addUntested(turn);
    return Error::success();
  }

  /// A turn that is named is also tested by the files in its folder that name it.
  void readNeighbours(const llvm::StringSet<> &alreadyRead) {
    llvm::StringSet<> named;
    std::set<std::string> folders, paths;
    for (const std::string &path : input.paths)
      if (fs::is_regular_file(path) && !endsWithAnyCase(path, ".toml")) {
        named.insert(absolutePath(path));
        folders.insert(llvm::sys::path::parent_path(path).str());
      }
    for (const std::string &folder : folders) {
      std::error_code error;
      for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
           !error && entry != end; entry.increment(error))
        if (isTestFile(entry->path()) && !alreadyRead.contains(absolutePath(entry->path())))
          paths.insert(llvm::sys::path::remove_leading_dotslash(entry->path()).str());
    }
    readTestFiles(std::vector(paths.begin(), paths.end()), [&](StringRef turn) {
      return !turn.empty() && named.contains(absolutePath(turn));
    });
  }

  void readTestFiles(ArrayRef<std::string> paths, function_ref<bool(StringRef turn)> isWanted) {
    inParallel(paths.size(), threads, [&](size_t begin, size_t end) -> Delivery {
      std::vector<std::pair<std::string, TestFile>> read;
      std::vector<std::string> errors;
      for (const std::string &path : paths.slice(begin, end - begin))
        if (Expected<Input> text = readInput(path)) {
          TestFile file = readTestFile(std::move(*text));
          if (std::string turn = turnOf(file); isWanted(turn))
            read.emplace_back(std::move(turn), std::move(file));
        } else {
          errors.push_back(llvm::toString(text.takeError()));
        }
      return [this, read = std::move(read), errors = std::move(errors)]() mutable {
        for (auto &[turn, file] : read)
          jobFor(turn).files.push_back(std::move(file));
        llvm::for_each(errors, [&](StringRef message) { noteIoError(message); });
      };
    });
  }

  Job &jobFor(const std::string &turn) {
    auto [entry, isNew] =
        jobOfTurn.try_emplace(turn.empty() ? "" : absolutePath(turn), jobs.size());
    return isNew ? jobs.emplace_back(Job{turn}) : jobs[entry->second];
  }

  void addUntested(const std::string &turn) {
    std::string path = testFileBeside(turn);
    if (update && fs::exists(path))
      noteIoError("cannot write tests for '" + turn + "': '" + path + "' is in the way");
    else if (update)
      jobFor(turn).files.push_back({{.name = path}});
    else if (coverage)
      jobFor(turn);
    else
      printWarning("'" + turn + "' has no tests; --update writes '" + path + "'");
  }

  Error protectInputs() const {
    std::vector<std::string> inputs;
    for (const Job &job : jobs) {
      inputs.push_back(job.turn);
      for (const TestFile &file : job.files)
        inputs.push_back(file.source.name);
    }
    Error error = input.protectFrom(output, inputs);
    return error || junitPath.empty() ? std::move(error) : input.protectFrom(junitPath, inputs);
  }

  void runJob(Job &job, Findings &findings) const {
    std::optional<Settings> extended;
    if (std::vector<std::string> keys = keysSetBy(job.files); !keys.empty())
      extended.emplace(input.settings).options.suppliedKeys.insert(keys.begin(), keys.end());
    const Settings &settings = extended ? *extended : input.settings;
    Expected<Compilation> turn = job.turn.empty() ? failure("no turn stands beside this file")
                                                  : input.compile(job.turn, settings);
    if (!turn) {
      std::string message = llvm::toString(turn.takeError());
      if (job.files.empty() || !fs::exists(job.files.front().source.name))
        return findings.ioErrors.push_back(message);
      for (const TestFile &file : job.files)
        findings.files.push_back(rejectTestFile(
            file, {file.turn() ? file.turn()->range : Range(), message,
                   "NAME.dial-test.toml tests NAME.dial, unless turn = \"PATH\" names another"}));
      return;
    }
    for (FileVerdicts &file : testTurn(*turn, settings, std::move(job.files), options)) {
      if (Error error = file.isUpdated
                            ? save(file.source.name, file.source.text, file.source.encoding)
                            : Error::success()) {
        findings.ioErrors.push_back(llvm::toString(std::move(error)));
        file.isUpdated = false;
      }
      findings.files.push_back(std::move(file));
    }
  }

  void write(raw_ostream &out, const TestReport &found) {
    if (format == "text")
      return writeTestText(out, found);
    if (format == "json") {
      out << jsonObject([&](JsonWriter &json) { writeTestJson(json, found); }) << '\n';
      return;
    }
    for (FileVerdicts &file : files)
      file.source.name = repositoryPath(file.source.name);
    writeTestGitHub(out, found);
  }

  Expected<Exit> report() {
    TestTotals totals(files);
    if (totals.isEmpty())
      return hadIoError ? Expected<Exit>(Exit::Error)
                        : failure(filter.empty()
                                      ? "no tests found; 'dialc test --update TURN' writes some"
                                      : "no test or rule has " + quote(filter) + " in its name");
    TestReport found{files, input.strict, {output == "-" && wantsColour(STDOUT_FILENO)}};
    Error error = writeOutput(output, [&](raw_ostream &out) { write(out, found); });
    if (!junitPath.empty())
      error = llvm::joinErrors(std::move(error), writeOutput(junitPath, [&](raw_ostream &out) {
                                 writeTestJUnit(out, found);
                               }));
    Exit verdict = totals.allHold(input.strict) ? Exit::Success : Exit::Faults;
    return exitAfter(std::move(error), hadIoError ? Exit::Error : verdict);
  }

  InputFlags input{InputFlags::Takes::Paths};
  OutputFlag output;
  JobsFlag threads;
  cl::opt<bool> update{
      "update", shown(),
      cl::desc("Write the tests that are lacking, and rewrite what the others expect")};
  cl::opt<bool> coverage{"coverage", shown(),
                         cl::desc("List the acts and outcomes that no test reaches")};
  cl::opt<std::string> filter{"filter", cl::value_desc("TEXT"), shown(),
                              cl::desc("Take only the tests and rules with TEXT in their names")};
  cl::opt<std::string> format{"format", cl::value_desc("FORMAT"), cl::init("text"), shown(),
                              cl::desc("text, json or github (default: text)")};
  cl::opt<std::string> reportFlag{"report", cl::value_desc("junit=FILE"), shown(),
                                  cl::desc("Also write a JUnit report to FILE")};

  StringRef junitPath;
  TestOptions options;
  std::vector<Job> jobs;
  /// Indices into `jobs`, by absolute path.
  std::map<std::string, size_t> jobOfTurn;
  std::vector<FileVerdicts> files;
  bool hadIoError = false;
};

} // namespace

Expected<Exit> runTest(const Invocation &invocation) { return TestCommand().run(invocation); }

} // namespace dialc
