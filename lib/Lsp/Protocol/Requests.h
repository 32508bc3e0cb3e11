// The requests about a document. Each reads its parameters, calls a feature and builds the result.
#pragma once

#include "Lsp/Protocol/Message.h"
#include "Lsp/Protocol/Writer.h"

namespace dialc::lsp {

struct Request {
  Params &params;
  const Snapshot &snapshot;
  Writer &writer;
};

using RequestHandler = Expected<Json> (*)(const Request &);

/// Null if there is no such request.
RequestHandler handlerOf(StringRef method);

/// The members of the server's capabilities that announce these requests.
Json providers();

} // namespace dialc::lsp
