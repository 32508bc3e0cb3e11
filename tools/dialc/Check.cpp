#include "Basic/Colour.h"
#include "Command.h"
#include "Driver/FileSearch.h"
#include "Driver/Output.h"
#include "Driver/Parallel.h"
#include "Report/Format.h"

#include <unistd.h>

namespace dialc {

Expected<Exit> runCheck(const Invocation &invocation) {
  cl::list<std::string> paths(cl::Positional, cl::desc("PATH..."), shown());
  cl::opt<std::string> formatName("format", cl::value_desc("FORMAT"), cl::init("text"), shown(),
                                  cl::desc("text or json"));
  cl::opt<unsigned> most("max-diagnostics", cl::value_desc("N"), cl::init(Style().mostPerFile), shown(),
                         cl::desc("Show at most N diagnostics of a file as text; 0 shows all"));
  InputFlags input;
  OutputFlag output;
  JobsFlag jobs;
  if (Error error = invocation.parse())
    return error;
  Expected<Options> options = input.options();
  if (!options)
    return options.takeError();
  const Format *format = nullptr;
  for (const Format *known : allFormats())
    if (known->name == formatName)
      format = known;
  if (!format)
    return failure("unknown format " + quote(formatName));

  FoundFiles found = findFiles(paths, [](StringRef path) { return isDialName(path) || isWuceName(path); });
  llvm::for_each(found.failures, printTrouble);
  if (found.paths.empty())
    return failure("nothing to check");

  Style style{output == "-" && wantsColour(STDOUT_FILENO), most};
  Totals totals;
  bool trouble = !found.failures.empty();
  Error error = writeOutput(output, [&](raw_ostream &out) {
    format->begin(out);
    bool any = false;
    inParallel(found.paths.size(), jobs, [&](size_t begin, size_t end) -> Delivery {
      std::string text;
      llvm::raw_string_ostream stream(text);
      Totals own;
      std::vector<std::string> failures;
      for (size_t index = begin; index < end; ++index) {
        Expected<Compilation> compilation = compileFile(found.paths[index], *options);
        if (!compilation) {
          failures.push_back(llvm::toString(compilation.takeError()));
          continue;
        }
        ++own.files;
        own.errors += compilation->diagnostics.count(Severity::Error);
        own.warnings += compilation->diagnostics.count(Severity::Warning);
        if (compilation->diagnostics.empty())
          continue;
        if (!text.empty())
          stream << format->separator;
        format->writeFile(stream, compilation->source, compilation->diagnostics, style);
      }
      return [&, own, text = std::move(text), failures = std::move(failures)] {
        if (!text.empty())
          out << (std::exchange(any, true) ? format->separator : "") << text;
        llvm::for_each(failures, printTrouble);
        trouble |= !failures.empty();
        totals.files += own.files;
        totals.errors += own.errors;
        totals.warnings += own.warnings;
      };
    });
    format->end(out, totals);
  });
  if (error)
    return error;
  if (trouble)
    return Exit::Trouble;
  return input.fails(totals.errors, totals.warnings) ? Exit::Faults : Exit::Fine;
}

} // namespace dialc
