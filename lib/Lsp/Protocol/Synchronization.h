// Keeps the workspace's documents as the editor has them.
#pragma once

#include "Lsp/Protocol/Message.h"
#include "Lsp/Workspace.h"

namespace dialc::lsp {

/// The open document that the parameters name.
Expected<Document &> findDocument(Workspace &workspace, Params &params);

Error openDocument(Workspace &workspace, Params &params, PositionEncoding encoding);

/// Applies all of the changes; or none, if one is malformed or they are for an older version.
Error changeDocument(Workspace &workspace, Params &params);

} // namespace dialc::lsp
