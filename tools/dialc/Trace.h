// `--trace`: a line of JSON for each thing that happens.
#pragma once

#include "Terminal/RunReporter.h"

namespace dialc {

class Trace {
public:
  explicit Trace(const Graph &graph) : graph(graph) {}
  Trace(const Trace &) = delete;
  Trace &operator=(const Trace &) = delete;
  ~Trace() { llvm::consumeError(close()); }

  /// Until then, nothing is written. `-` is standard output.
  Error open(StringRef path, bool appends);
  void add(const LogEntry &entry);
  void end(const Record &record, const WaitReasons &reasons);
  void flush();
  /// An error means that some of it was not written.
  Error close();

private:
  void write(StringRef type, function_ref<void(JsonWriter &)> writeMembers);

  const Graph &graph;
  std::string name;
  std::optional<llvm::raw_fd_ostream> out;
};

} // namespace dialc
