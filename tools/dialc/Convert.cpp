#include "Batch.h"
#include "Emit/Conversion.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

#include <mutex>

namespace dialc {
namespace {

class ConvertCommand {
public:
  Expected<Exit> run(const Invocation &invocation) {
    if (Error error = input.parse(invocation, &output))
      return error;
    input.settings.carryWuceFields = !noComments || target != Target::Dial;
    if (!block.empty() && target == Target::Dial)
      return failure("--block chooses what goes to WUCE");
    if (!outDir.empty() && output.getNumOccurrences() > 0)
      return failure("-o and --out-dir contradict each other");
    if (!outDir.empty())
      return convertAll();
    if (input.paths.size() != 1 || llvm::sys::fs::is_directory(input.paths[0]))
      return failure("name one file, or give --out-dir for several");

    FileResult result{.texts = {""}};
    Error error = convertFile(input.paths[0], output, result);
    llvm::errs() << result.texts[0];
    return exitAfter(std::move(error), input.fails(result.totals) ? Exit::Faults : Exit::Success);
  }

private:
  Error convertFile(StringRef path, StringRef destination, FileResult &result) {
    Expected<Compilation> compilation = input.compile(path);
    if (!compilation)
      return compilation.takeError();
    if (Error error = requireOneEnvelope(*compilation))
      return error;
    Converted converted;
    if (ValidTurn::of(*compilation))
      if (Error error = convert(*compilation, target, block, input.settings).moveInto(converted))
        return error;
    result.totals = totalsOf(compilation->diagnostics);
    result.texts[0] = render(compilation->source, compilation->diagnostics);
    if (input.fails(result.totals))
      return Error::success();
    // If the folder cannot be made, `save` says so.
    if (!outDir.empty())
      std::ignore = llvm::sys::fs::create_directories(llvm::sys::path::parent_path(destination),
                                                      true, llvm::sys::fs::all_all);
    if (Error error = save(destination, converted.text, {}))
      return error;

    std::lock_guard lock(mutex);
    ++written;
    for (const std::string &action : converted.unmapped)
      ++unmapped[action];
    return Error::success();
  }

  /// A file from a folder keeps its place within that folder.
  std::string destinationOf(StringRef path) const {
    std::string absolute = absolutePath(path);
    StringRef relative = llvm::sys::path::filename(absolute);
    for (const std::string &folder : folders)
      if (startsWith(absolute, folder))
        relative = StringRef(absolute).drop_front(folder.size());
    size_t ending = std::max({dialEnding(relative).size(), wuceEnding(relative).size(),
                              llvm::sys::path::extension(relative).size()});
    StringRef newEnding = target == Target::Dial
                              ? ".dial"
                              : (target == Target::JsonWuce ? ".wuce.json" : ".wuce.xml");
    return (StringRef(outDir).rtrim('/') + "/" + relative.drop_back(ending) + newEnding).str();
  }

  Expected<Exit> convertAll() {
    if (llvm::is_contained(input.paths, "-"))
      return failure("--out-dir needs the names of files");
    Expected<FoundFiles> files = input.findFiles(
        [&](StringRef name) {
          return !(target == Target::Dial ? wuceEnding : dialEnding)(name).empty();
        },
        "convert");
    if (!files)
      return files.takeError();
    for (const std::string &path : input.paths)
      if (llvm::sys::fs::is_directory(path))
        folders.push_back(withSlash(absolutePath(path)));
    std::map<std::string, StringRef> origins;
    for (const std::string &path : files->paths)
      if (auto [entry, isNew] = origins.try_emplace(destinationOf(path), path); !isNew)
        return failure("'" + entry->second + "' and '" + path + "' would both be written to '" +
                       entry->first + "'");

    Stream stream{llvm::errs()};
    BatchResult result = forEachFile(*files, jobs, stream, [&](size_t index, FileResult &own) {
      std::string destination = destinationOf(files->paths[index]);
      if (!force &&
          (llvm::sys::fs::exists(destination) || llvm::sys::fs::is_symlink_file(destination)))
        return failure("'" + destination + "' exists; --force overwrites it");
      return convertFile(files->paths[index], destination, own);
    });
    return exitAfter(save("-", summary(files->paths.size()), {}), result.exit(input));
  }

  std::string summary(size_t total) const {
    return printed([&](raw_ostream &out) {
      out << written << " of " << countOf(total, "file") << " converted\n";
      if (!unmapped.empty())
        out << "unmapped actions, which a catalog could add (steps, domain, type):\n";
      for (const auto &[action, count] : unmapped)
        out << llvm::format_decimal(count, 7) << ' ' << printable(action) << '\n';
    });
  }

  InputFlags input{InputFlags::Takes::Paths};
  OutputFlag output;
  JobsFlag jobs;
  cl::opt<Target> target{"to", cl::Required, shown(), cl::desc("The language to write"),
                         cl::values(clEnumValN(Target::Dial, "dial", "DIAL"),
                                    clEnumValN(Target::JsonWuce, "wuce", "WUCE as JSON"),
                                    clEnumValN(Target::XmlWuce, "wuce-xml", "WUCE as XML"))};
  cl::opt<std::string> block{"block", cl::value_desc("ID"), shown(),
                             cl::desc("Take only this block to WUCE")};
  cl::opt<bool> noComments{"no-comments", shown(),
                           cl::desc("Leave out the comments that carry WUCE's other fields")};
  cl::opt<std::string> outDir{"out-dir", cl::value_desc("DIR"), shown(),
                              cl::desc("Convert files and folders into DIR")};
  cl::opt<bool> force{"force", shown(), cl::desc("With --out-dir, overwrite files")};

  /// Those on the command line, absolute and with a final slash.
  std::vector<std::string> folders;
  std::mutex mutex;
  size_t written = 0;
  std::map<std::string, int64_t> unmapped;
};

} // namespace

Expected<Exit> runConvert(const Invocation &invocation) { return ConvertCommand().run(invocation); }

} // namespace dialc
