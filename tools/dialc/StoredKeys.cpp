#include "StoredKeys.h"

namespace dialc {

Error supplyStoredKeys(Compilation &compilation, Settings &settings, const JournalOptions &state) {
  // A fault that will be mended may hide an unknown value.
  auto mayLackKey = [](const Diagnostic &each) {
    return each.code == Code::UnknownValue || each.fix;
  };
  if (state.path.empty() || compilation.graphs.size() != 1 ||
      llvm::none_of(compilation.diagnostics, mayLackKey))
    return Error::success();
  StringRef session = compilation.graphs.front().graph.envelope->value("session");
  Expected<SessionState> stored = readSession(state.path, {state.session, session.str()});
  if (!stored)
    return stored.takeError();
  for (const auto &[key, entry] : stored->context.all())
    settings.options.suppliedKeys.insert(key);
  compilation =
      compile({compilation.source, {}, compilation.kind, compilation.externals}, settings);
  return Error::success();
}

} // namespace dialc
