// The requests about a document. Each reads its parameters, calls a feature and writes the result.
#pragma once

#include "Lsp/Protocol/Message.h"
#include "Lsp/Protocol/Writer.h"

namespace dialc::lsp {

struct Request {
  Params &params;
  const Snapshot &snapshot;
  Writer &result;
};

using RequestHandler = Error (*)(const Request &);

/// Null if there is no such request.
RequestHandler handlerOf(StringRef method);

/// The members of the server's capabilities that announce these requests.
void writeProviders(JsonWriter &json);

} // namespace dialc::lsp
