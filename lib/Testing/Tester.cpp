#include "Testing/Tester.h"

#include "Testing/Covering.h"
#include "Testing/Rewriting.h"
#include "Testing/Rules.h"

namespace dialc {
namespace {

using Kind = TestVerdict::Kind;

TestVerdict faultsOf(const Source &source, std::vector<TestFailure> faults) {
  return {Kind::File, source.name, {}, std::move(faults)};
}

std::vector<TestFailure> errorsOf(const Compilation &turn) {
  std::vector<TestFailure> errors;
  for (const Diagnostic &diagnostic : turn.diagnostics)
    if (diagnostic.severity == Severity::Error)
      errors.push_back({diagnostic.range,
                        diagnostic.message + " [" + infoOf(diagnostic.code).name.str() + "]",
                        diagnostic.help});
  if (errors.empty() && (turn.graphs.size() != 1 || !ValidTurn::of(turn)))
    errors.push_back({{},
                      "this has " + countOf(turn.graphs.size(), "envelope") + ", and a turn is one",
                      turn.graphs.empty() ? "" : "choose one with --envelope N"});
  return errors;
}

class TurnTester {
public:
  TurnTester(const Compilation &turn, const Settings &settings, const TestOptions &options)
      : turn(turn), options(options), errors(errorsOf(turn)) {
    if (errors.empty())
      covering.emplace(subject.emplace(*ValidTurn::of(turn), settings.options, options.ownEnvs));
  }

  std::vector<FileVerdicts> test(std::vector<TestFile> files) {
    std::vector<FileVerdicts> all(1 + files.size());
    if (options.update && subject && llvm::all_of(files, [&](auto &file) { return agrees(file); }))
      update(files, llvm::MutableArrayRef<FileVerdicts>(all).drop_front());
    for (auto [file, found] : llvm::zip(files, llvm::drop_begin(all)))
      judge(file, found);
    all[0].source = turn.source;
    if (!subject)
      all[0].verdicts.push_back(faultsOf(turn.source, errors));
    else if (options.coverage && llvm::all_of(files, isSound))
      all[0].coverage = covering->measure();
    return all;
  }

private:
  static bool isSound(const TestFile &file) { return file.faults.empty(); }

  void forEachChosen(ArrayRef<TomlValue> entries,
                     function_ref<void(const TomlValue &, std::string)> visit) const {
    for (size_t index = 0; index < entries.size(); ++index)
      if (std::string name = nameOfEntry(entries[index], index); name.contains(options.filter))
        visit(entries[index], std::move(name));
  }

  /// Nothing if the scenario is at fault, since its run then says nothing about the turn.
  std::optional<TestRun> runTest(const TomlValue &test, std::vector<TestFailure> &failures) {
    Scenario scenario = readScenario(*subject, test, failures);
    if (!failures.empty())
      return std::nullopt;
    TestRun run = play(*subject, scenario, headerOf(test));
    if (failures = run.refusals; !failures.empty())
      return std::nullopt;
    reportUnused(subject->graph, scenario, run, failures);
    if (options.coverage || options.update)
      covering->note(run);
    return run;
  }

  void judgeTest(const TomlValue &test, TestVerdict &verdict) {
    std::optional<TestRun> run = runTest(test, verdict.failures);
    if (!run)
      return;
    for (const Mismatch &mismatch : findMismatches(*subject, test, *run))
      llvm::append_range(verdict.failures, mismatch.failures);
    if (countExpectations(test) == 0)
      verdict.failures.push_back({verdict.range, "it expects nothing",
                                  "add starts, runs, shows, arguments, values or status; "
                                  "--update writes them"});
    llvm::stable_sort(verdict.failures, [](const TestFailure &a, const TestFailure &b) {
      return a.range.begin < b.range.begin;
    });
  }

  void judge(const TestFile &file, FileVerdicts &found) {
    found.source = file.source;
    if (!isSound(file))
      found.verdicts.push_back(faultsOf(file.source, file.faults));
    auto add = [&](Kind kind, const TomlValue &entry, std::string name) -> TestVerdict & {
      return found.verdicts.emplace_back(TestVerdict{
          .kind = kind, .name = std::move(name), .range = headerOf(entry), .isBlocked = !subject});
    };
    forEachChosen(file.tests(), [&](const TomlValue &test, std::string name) {
      if (TestVerdict &verdict = add(Kind::Test, test, std::move(name)); subject)
        judgeTest(test, verdict);
    });
    forEachChosen(file.rules(), [&](const TomlValue &rule, std::string name) {
      if (TestVerdict &verdict = add(Kind::Rule, rule, std::move(name)); subject)
        judgeRule(*subject, rule, verdict);
    });
    llvm::stable_sort(found.verdicts, [](const TestVerdict &a, const TestVerdict &b) {
      return a.range.begin < b.range.begin;
    });
  }

  /// Whether the turn is fit to be recorded: the file's rules hold, and it has the nodes and the
  /// answers that the tests script.
  bool agrees(const TestFile &file) {
    TestVerdict verdict{};
    forEachChosen(file.rules(), [&](auto &rule, auto &&) { judgeRule(*subject, rule, verdict); });
    forEachChosen(file.tests(),
                  [&](auto &test, auto &&) { readScenario(*subject, test, verdict.failures); });
    return verdict.holds();
  }

  void correct(const TomlValue &test, TestRewriter &rewriter) {
    std::vector<TestFailure> failures;
    std::optional<TestRun> run = runTest(test, failures);
    if (!run || test.isInline)
      return;
    std::vector<Mismatch> mismatches = findMismatches(*subject, test, *run);
    auto isDropped = [](const Mismatch &mismatch) { return mismatch.correction.empty(); };
    if (countExpectations(test) > static_cast<size_t>(llvm::count_if(mismatches, isDropped)))
      return rewriter.correct(test, mismatches);
    for (StringRef key : expectationKeys)
      if (const TomlValue *spent = test.find(key))
        rewriter.remove(*spent);
    rewriter.extend(test, writeExpectations(subject->graph, *run));
  }

  void update(std::vector<TestFile> &files, llvm::MutableArrayRef<FileVerdicts> found) {
    std::vector<TestRewriter> rewriters;
    Names names;
    for (const TestFile &file : files) {
      TestRewriter &rewriter = rewriters.emplace_back(file);
      forEachChosen(file.tests(), [&](const TomlValue &test, std::string name) {
        names.insert(std::move(name));
        correct(test, rewriter);
      });
    }
    if (options.filter.empty() && !files.empty() && llvm::all_of(files, isSound))
      for (const std::string &test : covering->writeLackingTests(std::move(names)))
        rewriters.front().append(test);
    // Only the tests that end up in a file count.
    covering.emplace(*subject);
    for (auto [file, rewriter, own] : llvm::zip(files, rewriters, found))
      if (rewriter.hasEdits())
        replaceText(file, rewriter.apply(), own);
  }

  static void replaceText(TestFile &file, std::string text, FileVerdicts &found) {
    Source source = file.source;
    source.hold(std::move(text));
    TestFile updated = readTestFile({std::move(source)});
    if (found.isUpdated = isSound(updated); found.isUpdated)
      file = std::move(updated);
    else
      found.verdicts.push_back(faultsOf(
          file.source, {{{},
                         "--update leaves this file as it is: " + updated.faults.front().message,
                         "write each test under a [[test]] of its own"}}));
  }

  const Compilation &turn;
  const TestOptions &options;
  std::vector<TestFailure> errors;
  /// Neither is set if the turn has errors.
  std::optional<TestSubject> subject;
  std::optional<Covering> covering;
};

} // namespace

std::vector<FileVerdicts> testTurn(const Compilation &turn, const Settings &settings,
                                   std::vector<TestFile> files, const TestOptions &options) {
  return TurnTester(turn, settings, options).test(std::move(files));
}

FileVerdicts rejectTestFile(const TestFile &file, TestFailure fault) {
  return {
      file.source,
      {faultsOf(file.source, file.faults.empty() ? std::vector{std::move(fault)} : file.faults)}};
}

} // namespace dialc
