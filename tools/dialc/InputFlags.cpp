#include "InputFlags.h"

#include "Files/ConfigFile.h"
#include "Files/Input.h"
#include "Files/Output.h"

#include "llvm/Support/FileSystem.h"

#include <unistd.h>

namespace dialc {

Error InputFlags::parse(const Invocation &invocation, const OutputFlag *output) {
  if (Error error = invocation.parse())
    return error;
  if (Error error = configFlags.load(config))
    return error;
  for (const std::string &path : catalogs) {
    Expected<Source> source = readText(path);
    if (Error error = source ? addCatalog(*source, settings) : source.takeError())
      return error;
  }
  for (const std::string &code : ignores)
    if (Error error = setSeverity(code, std::nullopt, settings))
      return error;

  Options &options = settings.options;
  for (const std::string &list : externals)
    forEachWord(list, [&](StringRef name) { options.externals.push_back(name.str()); });
  if (envelope.getNumOccurrences() > 0)
    options.envelope = envelope;
  if (options.envelope == 0U)
    return failure("--envelope counts from 1");
  if (joinBudget.getNumOccurrences() > 0)
    options.joinBudget = joinBudget;
  if (noInline)
    settings.directives = AllowedDirectives::None;
  return output ? protectFrom(*output, paths) : Error::success();
}

Error InputFlags::protectFrom(StringRef output, ArrayRef<std::string> files) const {
  if (output == "-" || !llvm::sys::fs::is_regular_file(output))
    return Error::success();
  auto isOutput = [&](StringRef path) {
    return llvm::sys::fs::equivalent(path == "-" ? "/dev/stdin" : path, output);
  };
  if (llvm::any_of(files, isOutput) || llvm::any_of(catalogs, isOutput) ||
      configFlags.hasRead(output))
    return failure("'" + output + "' is an input, and would be overwritten");
  return Error::success();
}

Expected<FoundFiles> InputFlags::findFiles(function_ref<bool(StringRef)> wanted,
                                           StringRef purpose) const {
  if (paths.empty())
    return failure("nothing to " + purpose + ": name a file, a folder, or '-' for standard input");
  FoundFiles found = dialc::findFiles(paths, wanted, config);
  llvm::for_each(found.failures, printError);
  llvm::for_each(found.warnings, printWarning);
  if (found.paths.empty())
    return failure("nothing to " + purpose +
                   ": no file there has an ending that dialc looks for, or all are excluded");
  return found;
}

Expected<Compilation> InputFlags::compile(StringRef path, const Settings &chosen) const {
  Expected<Input> input = readInput(path);
  if (!input)
    return input.takeError();
  if (path == "-" && !stdinName.empty())
    input->source.name = stdinName;
  input->kind = kindOfName(input->source.name);
  if (input->kind == InputKind::Markdown)
    input->kind = markdownKind;
  if (!config.externalsByPath.empty())
    input->externals = config.externalsOf(absolutePath(input->source.name));
  Compilation compilation = dialc::compile(std::move(*input), chosen);
  if (compilation.envelopeCount > 0 && settings.options.envelope > compilation.envelopeCount)
    return failure("there is no envelope " + Twine(*settings.options.envelope) + ": '" +
                   compilation.source.name + "' has " + Twine(compilation.envelopeCount));
  return compilation;
}

Expected<Compilation> InputFlags::compileOnlyFile() const {
  if (paths.size() != 1)
    return failure("name one file, or '-' for standard input");
  Expected<Compilation> compilation = compile(paths[0]);
  if (compilation && compilation->envelopes.empty() && !compilation->diagnostics.hasErrors())
    return failure("'" + compilation->source.name + "' holds no DIAL");
  return compilation;
}

bool InputFlags::report(const Compilation &compilation) const {
  llvm::errs() << render(compilation.source, compilation.diagnostics);
  return fails(totalsOf(compilation.diagnostics));
}

Error requireOneEnvelope(const Compilation &compilation) {
  if (compilation.envelopes.size() > 1)
    return failure("'" + compilation.source.name + "' has " + Twine(compilation.envelopeCount) +
                   " envelopes; choose one with --envelope N");
  return Error::success();
}

std::string render(const Source &source, ArrayRef<Diagnostic> diagnostics) {
  if (diagnostics.empty())
    return {};
  return printed([&](raw_ostream &out) {
    textFormat.writeFile(out, source, diagnostics, {wantsColour(STDERR_FILENO)});
  });
}

Error saveInPlace(StringRef path, StringRef text, const Encoding &encoding) {
  // The text would go back into the pipe that it came from, where nobody reads it.
  if (path != "-" && !llvm::sys::fs::is_regular_file(path))
    return failure("cannot rewrite '" + path +
                   "': it is no regular file; pass it as '-', on standard input");
  return save(path, text, encoding);
}

Error save(StringRef path, StringRef text, const Encoding &encoding) {
  if (!encoding.original)
    return writeOutput(path, [&](raw_ostream &out) { out << encoding.byteOrderMark << text; });
  Expected<std::string> bytes = encodeFile(text, encoding);
  if (!bytes)
    return failure("cannot write '" + path + "': " + llvm::toString(bytes.takeError()));
  return writeOutput(path, [&](raw_ostream &out) { out << *bytes; });
}

} // namespace dialc
