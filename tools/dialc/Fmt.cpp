#include "Emit/Fmt.h"
#include "Batch.h"
#include "Files/Output.h"
#include "Files/Transcoding.h"

namespace dialc {
namespace {

/// Leaves only the diagnostics that stand in the way.
std::string format(Compilation &compilation) {
  const Source &source = compilation.source;
  llvm::erase_if(compilation.diagnostics, std::not_fn(stopsFormatting));
  if (!compilation.diagnostics.empty())
    return {};
  std::map<std::string, bool, std::less<>> encodable;
  auto canEncode = [&](StringRef character) {
    auto [entry, isNew] = encodable.try_emplace(character.str());
    if (isNew)
      entry->second = encode(character, source.encoding.name).has_value();
    return entry->second;
  };
  bool isUnicode = startsWith(source.encoding.name, "UTF");
  return formatEnvelopes(compilation,
                         isUnicode ? nullptr : function_ref<bool(StringRef)>(canEncode),
                         compilation.diagnostics);
}

} // namespace

Expected<Exit> runFmt(const Invocation &invocation) {
  cl::opt<bool> check("check", shown(),
                      cl::desc("Only list the files that would change, and fail if any would"));
  InputFlags input(InputFlags::Takes::Paths);
  OutputFlag output;
  JobsFlag jobs;
  input.settings.syntaxOnly = true;
  input.markdownKind = InputKind::Markdown;
  if (Error error = input.parse(invocation, nullptr))
    return error;
  Expected<FoundFiles> files =
      input.findFiles([](StringRef name) { return !dialEnding(name).empty(); }, "format");
  if (!files)
    return files.takeError();
  bool inPlace = output.getNumOccurrences() == 0;
  if (!inPlace && (files->paths.size() > 1 || check))
    return failure("-o goes with one file, and not with --check");

  auto formatFile = [&](size_t index, FileResult &result) -> Error {
    const std::string &path = files->paths[index];
    Expected<Compilation> compilation = input.compile(path);
    if (!compilation)
      return compilation.takeError();
    const Source &source = compilation->source;
    if (compilation->kind == InputKind::JsonWuce)
      return failure("'" + source.name + "' is JSON, and fmt is for markup");
    std::string text = format(*compilation);
    result.totals = totalsOf(compilation->diagnostics);
    result.texts[1] = render(source, compilation->diagnostics);
    if (!compilation->diagnostics.empty())
      return Error::success();
    bool changed = text != source.text;
    if (check && changed) {
      result.texts[0] = printable(source.name) + "\n";
      ++result.totals.errors;
    }
    if (check || (inPlace && !changed && path != "-"))
      return Error::success();
    return inPlace ? saveInPlace(path, text, source.encoding) : save(output, text, source.encoding);
  };
  BatchResult result;
  Error error = writeOutput("-", [&](raw_ostream &out) {
    Stream streams[] = {{out}, {llvm::errs()}};
    result = forEachFile(*files, jobs, streams, formatFile);
  });
  return exitAfter(std::move(error), result.exit(input));
}

} // namespace dialc
