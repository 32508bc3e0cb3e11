#include "Batch.h"

#include "Files/Parallel.h"

namespace dialc {

BatchResult forEachFile(const FoundFiles &files, unsigned jobs,
                        llvm::MutableArrayRef<Stream> streams,
                        function_ref<Error(size_t, FileResult &)> work) {
  BatchResult batch{.hadIoError = !files.failures.empty()};
  inParallel(files.paths.size(), jobs, [&](size_t begin, size_t end) -> Delivery {
    std::vector<FileResult> results(end - begin);
    std::vector<std::string> failures;
    for (size_t index = begin; index < end; ++index) {
      results[index - begin].texts.resize(streams.size());
      if (Error error = work(index, results[index - begin]))
        failures.push_back(llvm::toString(std::move(error)));
    }
    return [&, results = std::move(results), failures = std::move(failures)] {
      for (const FileResult &result : results) {
        batch.totals.add(result.totals);
        for (auto [stream, text] : llvm::zip(streams, result.texts))
          if (!text.empty())
            stream.out << (std::exchange(stream.used, true) ? stream.separator : "") << text;
      }
      llvm::for_each(failures, printError);
      batch.hadIoError |= !failures.empty();
    };
  });
  return batch;
}

} // namespace dialc
