#include "Batch.h"
#include "Executors/Linters.h"
#include "Files/Filter.h"
#include "Files/Output.h"
#include "Files/Parallel.h"
#include "Files/SchemaFile.h"
#include "Files/Transcoding.h"
#include "Frontend/Fixing.h"
#include "Report/Fixes.h"

#include "llvm/ADT/StringExtras.h"

#include <deque>
#include <mutex>
#include <unistd.h>

namespace dialc {
namespace {

struct Report {
  Report(const Format &format, StringRef path) : format(format), path(path) {}

  const Format &format;
  StringRef path;
  std::string text;
  llvm::raw_string_ostream stream{text};
};

class CheckCommand {
public:
  Expected<Exit> run(const Invocation &invocation) {
    input.settings.mayLowerErrors = true;
    input.markdownKind = InputKind::Markdown;
    input.settings.directives = AllowedDirectives::All;
    if (Error error = input.parse(invocation, &output))
      return error;
    if (schemaPath.getNumOccurrences() > 0)
      if (Error error = loadSchema(schemaPath).moveInto(schema))
        return error;
    input.settings.schema = schema.get();
    if (Error error = checkStatisticsFlags())
      return error;
    Expected<Exit> exit = jsonl ? filter() : checkFiles();
    return exit && *exit == Exit::Faults && exitZero ? Exit::Success : std::move(exit);
  }

private:
  Error checkStatisticsFlags() const {
    if (groupBy.getNumOccurrences() > 0 && (!countsOnly || !jsonl || groupBy.empty()))
      return failure("--group-by takes a field, and goes with --statistics and --jsonl");
    if (countsOnly && (plan || fix || diff))
      return failure("--statistics goes with none of --plan, --fix and --diff");
    if (countsOnly && formatName != "text" && formatName != "json")
      return failure("--statistics prints text or json; --report writes another format beside it");
    return Error::success();
  }

  void writeStatistics(raw_ostream &out, StringRef noun) const {
    if (formatName == "json")
      statistics.writeJson(out, !groupBy.empty());
    else
      statistics.writeText(out, noun, !groupBy.empty());
  }

  Error finishStatistics(raw_ostream &out) const {
    if (std::string skipped = statistics.describeSkipped(); !skipped.empty())
      printWarning(skipped);
    if (statistics.isEmpty())
      return failure("nothing to count: no line holds a reply at " + quote(field));
    if (!groupBy.empty() && !statistics.hasNamedGroup())
      return failure("--group-by: no line with a reply has " + quote(groupBy));
    writeStatistics(out, "lines");
    return Error::success();
  }

  Expected<Exit> filter() {
    if (!linters.empty())
      return failure("--lint takes files, and does not go with --jsonl");
    if (fix || diff || unsafeFixes || markdown || !reportFlags.empty() ||
        (formatName.getNumOccurrences() > 0 && formatName != "json" && !countsOnly))
      return failure("--jsonl has its own format, and fixes nothing");
    input.settings.directives = AllowedDirectives::None;
    // A host acts on a plan, and one is only right for a turn with no errors.
    input.settings.mayLowerErrors = !plan;
    Filter filter({field, plan, input.strict, groupBy}, input.settings, jobs,
                  countsOnly ? &statistics : nullptr);
    std::vector<std::string> paths(input.paths.begin(), input.paths.end());
    paths.resize(std::max<size_t>(paths.size(), 1), "-");
    if (Error error = writeOutputOrFail(output, [&](raw_ostream &out) {
          Error unread = filter.run(paths, out);
          return unread || !countsOnly || filter.lineCount() == 0 ? std::move(unread)
                                                                  : finishStatistics(out);
        }))
      return error;
    if (filter.lineCount() == 0 && !exitZero)
      return failure("nothing to check: the input has no lines");
    return filter.failedCount() > 0 ? Exit::Faults : Exit::Success;
  }

  Error chooseFormats() {
    if (plan || field.getNumOccurrences() > 0)
      return failure("--plan and --field go with --jsonl");
    if (unsafeFixes && !fix && !diff)
      return failure("--unsafe-fixes goes with --fix or --diff");
    if (Error error = parseFormat(formatName).moveInto(format))
      return error;
    for (StringRef flag : reportFlags) {
      auto [name, path] = flag.split('=');
      if (path.empty() || path == "-")
        return failure("--report takes FORMAT=FILE, as in sarif=dialc.sarif");
      Expected<const Format *> chosen = parseFormat(name);
      if (!chosen)
        return chosen.takeError();
      reports.emplace_back(**chosen, path);
    }
    return Error::success();
  }

  Error protectInputs(ArrayRef<std::string> files) const {
    std::vector<std::string> outputs = {output};
    for (const Report &report : reports) {
      if (llvm::any_of(outputs, [&](StringRef other) {
            return absolutePath(other) == absolutePath(report.path);
          }))
        return failure("'" + report.path + "' is named for two reports");
      outputs.push_back(report.path.str());
    }
    for (StringRef path : outputs)
      for (ArrayRef<std::string> inputs : {files, ArrayRef<std::string>(schemaPath.getValue())})
        if (Error error = input.protectFrom(path, inputs))
          return error;
    return Error::success();
  }

  Expected<Exit> checkFiles() {
    if (Error error = chooseFormats())
      return error;
    Expected<FoundFiles> files = input.findFiles(
        [&](StringRef name) {
          return !dialEnding(name).empty() || !wuceEnding(name).empty() ||
                 (markdown && kindOfName(name) == InputKind::Markdown);
        },
        "check");
    if (!files)
      return files.takeError();
    if (forceExclude)
      llvm::erase_if(files->paths, [&](StringRef path) {
        return path != "-" && input.config.excludesFile(absolutePath(path));
      });
    if (Error error = protectInputs(files->paths))
      return error;
    if (Error error = linters.empty() ? Error::success() : lint(files->paths))
      return error;
    // Standard output has the diff, or the fixed text of standard input.
    bool pipesFixes = fix && !diff && llvm::is_contained(files->paths, "-");
    bool onStandardError = diff || (pipesFixes && output == "-");
    style = {(output == "-" || diff) &&
                 wantsColour(onStandardError ? STDERR_FILENO : STDOUT_FILENO),
             mostPerFile};
    diffsAreShown = output == "-" && isatty(STDOUT_FILENO);

    BatchResult result;
    Error error = writeOutput(output, [&](raw_ostream &out) {
      result = checkAll(*files, countsOnly ? llvm::nulls() : (onStandardError ? llvm::errs() : out),
                        out);
      if (countsOnly)
        writeStatistics(out, "files");
    });
    for (Report &report : reports)
      error =
          llvm::joinErrors(std::move(error),
                           writeOutput(report.path, [&](raw_ostream &out) { out << report.text; }));
    bool wouldChange = diff && result.totals.fixable > 0 && !result.hadIoError;
    return exitAfter(std::move(error), wouldChange ? Exit::Faults : result.exit(input));
  }

  BatchResult checkAll(const FoundFiles &files, raw_ostream &console, raw_ostream &diffs) {
    formats = {format};
    std::vector<Stream> streams = {{console, format->separator}};
    for (Report &report : reports) {
      formats.push_back(&report.format);
      streams.push_back({report.stream, report.format.separator});
    }
    for (auto [each, stream] : llvm::zip(formats, streams))
      each->begin(stream.out);
    streams.push_back({diffs});
    BatchResult result = forEachFile(files, jobs, streams, [&](size_t index, FileResult &own) {
      return checkFile(files.paths[index], compileFile(files, index), own);
    });
    for (auto [each, stream] : llvm::zip(formats, streams))
      each->end(stream.out, result.totals);
    constexpr size_t mostSarifResults = 25'000;
    if (size_t count = result.totals.errors + result.totals.warnings;
        count > mostSarifResults && llvm::is_contained(formats, &sarifFormat))
      printWarning("the SARIF report has " + Twine(count) +
                   " results, and GitHub refuses more than " + Twine(mostSarifResults) +
                   "; check fewer files, or --ignore a code");
    return result;
  }

  /// Compiles each file once beforehand, to gather its scripts for the linters.
  Error lint(ArrayRef<std::string> paths) {
    for (StringRef name : linters)
      if (Error error = addLinter(name, linting))
        return error;
    input.settings.linting = &linting;
    gathered.resize(paths.size());
    inParallel(paths.size(), jobs, [&](size_t begin, size_t end) -> Delivery {
      for (size_t index = begin; index < end; ++index)
        if (Expected<Compilation> &first = gathered[index].emplace(input.compile(paths[index]));
            first && fix) {
          Compilation fixed = compileAgain(*first);
          fixAll(fixed, leastSafe(), input.settings);
        }
      return [] {};
    });
    Error error = runLinters(linting, jobs);
    if (error)
      for (std::optional<Expected<Compilation>> &first : gathered)
        llvm::consumeError(first->takeError());
    return error;
  }

  Compilation compileAgain(const Compilation &first) const {
    return compile({first.source, {}, first.kind, first.externals}, input.settings);
  }

  /// A pipe can be read only once, so the text that the linters saw is used again.
  Expected<Compilation> compileFile(const FoundFiles &files, size_t index) {
    if (gathered.empty())
      return input.compile(files.paths[index]);
    Expected<Compilation> first = std::move(*gathered[index]);
    return first && !first->graphs.empty() ? compileAgain(*first) : std::move(first);
  }

  Error checkFile(StringRef path, Expected<Compilation> compilation, FileResult &result) {
    if (!compilation)
      return compilation.takeError();
    size_t fixed = 0;
    if (fix && !diff) {
      fixed = fixAll(*compilation, leastSafe(), input.settings);
      if (fixed > 0 || path == "-")
        if (Error error = saveInPlace(path, compilation->source.text, compilation->source.encoding))
          return error;
    }
    const Diagnostics &diagnostics = compilation->diagnostics;
    result.totals = totalsOf(diagnostics, leastSafe());
    result.totals.fixed = fixed;
    if (countsOnly) {
      Standing standing = standingOf(*compilation, input.settings, input.strict);
      std::scoped_lock lock(statisticsMutex);
      statistics.add(standing, diagnostics);
    }
    if (diagnostics.empty())
      return Error::success();
    for (size_t index = countsOnly ? 1 : 0; index < formats.size(); ++index) {
      Source source{.name = compilation->source.name, .text = compilation->source.text};
      if (formats[index]->needsRepositoryPaths)
        source.name = repositoryPath(source.name);
      result.texts[index] = printed([&](raw_ostream &out) {
        formats[index]->writeFile(out, source, diagnostics, index == 0 ? style : Style{false, 0});
      });
    }
    return diff ? diffOf(*compilation).moveInto(result.texts.back()) : Error::success();
  }

  Expected<std::string> diffOf(Compilation &compilation) const {
    Source before = compilation.source;
    if (fixAll(compilation, leastSafe(), input.settings) == 0)
      return "";
    // `patch` compares bytes, and a person reads characters.
    Encoding encoding = diffsAreShown ? Encoding() : before.encoding;
    std::string old = llvm::cantFail(encodeFile(before.text, encoding));
    Expected<std::string> fixed = encodeFile(compilation.source.text, encoding);
    if (!fixed)
      return failure("cannot fix '" + before.name + "': " + llvm::toString(fixed.takeError()));
    std::string text =
        printed([&](raw_ostream &out) { writeDiff(out, printable(before.name), old, *fixed); });
    return diffsAreShown ? printableLines(text) : text;
  }

  Safety leastSafe() const { return unsafeFixes ? Safety::Guess : Safety::Safe; }

  InputFlags input{InputFlags::Takes::Paths};
  OutputFlag output;
  JobsFlag jobs;
  std::string formatHelp = formatNames() + " (default: text)";
  cl::opt<std::string> formatName{"format", cl::value_desc("FORMAT"), cl::init("text"), shown(),
                                  cl::desc(formatHelp)};
  cl::list<std::string> reportFlags{"report", cl::value_desc("FORMAT=FILE"), shown(),
                                    cl::desc("Also write a report to FILE (may repeat)")};
  cl::opt<unsigned> mostPerFile{
      "max-diagnostics", cl::value_desc("N"), cl::init(Style().mostPerFile), shown(),
      cl::desc("Show at most N diagnostics of a file as text (default 100; 0: all)")};
  cl::opt<bool> markdown{"markdown", shown(), cl::desc("Search folders for Markdown files too")};
  cl::opt<std::string> schemaPath{"schema", cl::value_desc("FILE.xsd"), shown(),
                                  cl::desc("Validate each envelope against this XML Schema")};
  cl::list<std::string> linters{
      "lint", cl::value_desc("NAME"), cl::CommaSeparated, shown(),
      cl::desc("Hand the steps to shellcheck, pyflakes, or both (may repeat)")};
  cl::opt<bool> forceExclude{"force-exclude", shown(),
                             cl::desc("Skip even a named file if the configuration excludes it")};
  cl::opt<bool> fix{"fix", shown(), cl::desc("Apply the fixes that cannot change what runs")};
  cl::opt<bool> diff{"diff", shown(),
                     cl::desc("Show what --fix would do as a diff, and change nothing")};
  cl::opt<bool> unsafeFixes{"unsafe-fixes", shown(),
                            cl::desc("Include guesses, such as a near name")};
  cl::opt<bool> exitZero{"exit-zero", shown(),
                         cl::desc("Exit with 0 even if the input has errors")};
  cl::opt<bool> jsonl{"jsonl", shown(),
                      cl::desc("Check the reply in each line of JSON, and answer with a line")};
  cl::opt<std::string> field{
      "field", cl::value_desc("NAME"), cl::init("text"), shown(),
      cl::desc("With --jsonl, the field or JSON Pointer of the reply (default: text)")};
  cl::opt<bool> plan{"plan", shown(),
                     cl::desc("With --jsonl, add the plan of each reply that is ok")};
  cl::opt<bool> countsOnly{"statistics", shown(),
                           cl::desc("Count what is ok, mendable and refused, and each code")};
  cl::opt<std::string> groupBy{"group-by", cl::value_desc("POINTER"), shown(),
                               cl::desc("With --jsonl, split the statistics by this field")};

  Statistics statistics;
  std::mutex statisticsMutex;
  std::unique_ptr<XmlSchema> schema;
  Linting linting;
  std::vector<std::optional<Expected<Compilation>>> gathered;
  const Format *format = nullptr;
  std::deque<Report> reports;
  /// The console's, and then each report's.
  std::vector<const Format *> formats;
  Style style;
  bool diffsAreShown = false;
};

} // namespace

Expected<Exit> runCheck(const Invocation &invocation) { return CheckCommand().run(invocation); }

} // namespace dialc
