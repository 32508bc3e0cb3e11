// A reply as it arrives, with its events as JSON.
#pragma once

#include "Api/Compiler.h"
#include "Basic/JsonWriter.h"
#include "Syntax/ReplyStream.h"

#include "llvm/ADT/StringMap.h"

namespace dialc::api {

/// The public functions are described in dialc.h.
class Stream {
public:
  /// The compiler must outlive the stream.
  Stream(const Compiler &compiler, ReplyOptions options)
      : compiler(compiler), options(std::move(options)) {}

  std::string push(StringRef chunk);
  std::string flush();
  std::string end() const { return compiler.plan(reader.text(), options); }

private:
  std::string collect(function_ref<void(ReplyStream::Sink)> read);
  void writeEvent(JsonWriter &json, const StreamEvent &event);
  void writeActEvent(JsonWriter &json, const StreamEvent &event);
  uint32_t lineOf(size_t offset);
  uint32_t place(const Graph &graph);

  const Compiler &compiler;
  ReplyOptions options;
  ReplyStream reader;
  bool isFlushed = false;
  /// The last answer of `lineOf`.
  size_t lastOffset = 0;
  uint32_t lastLine = 1;
  /// For each event of the acts so far, the earliest stage of an act that observes it.
  llvm::StringMap<uint32_t> stageAfter;
};

} // namespace dialc::api
