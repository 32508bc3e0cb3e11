#include "Files/Filter.h"

#include "Basic/Source.h"
#include "Basic/Text.h"
#include "Files/LineReader.h"
#include "Files/Output.h"
#include "Files/Parallel.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <unistd.h>

namespace dialc {

Error Filter::run(ArrayRef<std::string> paths, raw_ostream &out) {
  auto finish = llvm::make_scope_exit([&] { showProgress(true); });
  for (const std::string &path : paths)
    if (Error error = runOn(path, out))
      return failure("cannot read '" + path + "': " + llvm::toString(std::move(error)));
  return Error::success();
}

Error Filter::runOn(StringRef path, raw_ostream &out) {
  Expected<int> file = path == "-" ? STDIN_FILENO : llvm::sys::fs::openNativeFileForRead(path);
  if (!file)
    return file.takeError();
  auto closer = llvm::make_scope_exit([&] { ::close(*file); });
  // On a pipe a client may be waiting for an answer to every line.
  llvm::sys::fs::file_status status;
  skipsBlankLines = statistics || (!llvm::sys::fs::status(*file, status) &&
                                   llvm::sys::fs::is_regular_file(status));
  LineReader reader(*file);
  std::vector<StringRef> lines;
  // Once nobody reads the answers, there is no point in going on.
  while (!hasFailed(out)) {
    if (Error error = reader.read(lines))
      return error;
    if (lines.empty())
      break;
    if (startsWith(lines.front(), "\xFF\xFE") || startsWith(lines.front(), "\xFE\xFF"))
      return failure("JSON Lines must be UTF-8, and this is UTF-16");
    answer(lines, out);
    out.flush();
    if (!out.is_displayed())
      showProgress(false);
  }
  return Error::success();
}

void Filter::answer(ArrayRef<StringRef> lines, raw_ostream &out) {
  // Starting a thread takes as long as checking a few replies.
  bool isLittle = lines.size() < 16 && lines.front().size() < (1 << 16);
  inParallel(lines.size(), isLittle ? 1 : jobs, [&](size_t begin, size_t end) -> Delivery {
    size_t bad = 0;
    Statistics counted;
    std::string text = printed([&](raw_ostream &stream) {
      for (size_t index = begin; index < end; ++index) {
        StringRef line = lines[index];
        line.consume_front(utf8ByteOrderMark);
        if (skipsBlankLines && isAllBlank(line))
          continue;
        bool ok = statistics
                      ? countVerdict(counted, line, lineNumber + index + 1, options, settings)
                      : writeVerdict(stream, line, lineNumber + index + 1, options, settings);
        bad += ok ? 0 : 1;
      }
    });
    return [&, bad, text = std::move(text), counted = std::move(counted)] {
      out << text;
      failed += bad;
      if (statistics)
        statistics->add(counted);
    };
  });
  lineNumber += lines.size();
}

void Filter::showProgress(bool finished) {
  auto now = std::chrono::steady_clock::now();
  if (finished ? !progressShown : now - lastProgress < std::chrono::milliseconds(200))
    return;
  lastProgress = now;
  progressShown = isCapableTerminal(STDERR_FILENO);
  if (progressShown)
    llvm::errs() << "\r\033[K" + countOf(lineNumber, "line") + " checked, " + Twine(failed) +
                        " not ok" + (finished ? "\n" : "");
}

} // namespace dialc
