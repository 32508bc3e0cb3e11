// The C API with owned handles and strings, and what must hold for any use of it.
#pragma once

#include "Api/dialc.h"
#include "Basic/LLVM.h"

#include <memory>
#include <string>

namespace dialc::library {

struct Reply {
  dialc_status status;
  std::string text;

  bool isOk() const { return status == DIALC_OK; }
  bool operator==(const Reply &) const = default;
};

inline dialc_text pass(StringRef text) { return {text.data(), text.size()}; }
inline dialc_time pass(dialc_time now) { return now; }
template <typename Handle> Handle *pass(const std::shared_ptr<Handle> &handle) {
  return handle.get();
}
template <typename Handle> Handle **pass(Handle **made) { return made; }

/// `call(dialc_check, compiler, "…", "")`
template <typename Function, typename... Arguments>
Reply call(Function function, const Arguments &...arguments) {
  char *out = nullptr;
  Reply reply{function(pass(arguments)..., &out)};
  reply.text = out ? out : "";
  dialc_free(out);
  return reply;
}

using Compiler = std::shared_ptr<dialc_compiler>;
using Stream = std::shared_ptr<dialc_stream>;
using Turn = std::shared_ptr<dialc_turn>;

/// Each is null if the call fails.
Compiler compilerWith(StringRef options = {});
Stream streamOf(const Compiler &compiler);
Turn start(const Compiler &compiler, StringRef reply, StringRef options = {});
Turn resume(const Compiler &compiler, StringRef saved, StringRef options = {});

/// The text of a file in test/Api/Inputs.
std::string inputNamed(StringRef name);

} // namespace dialc::library

namespace dialc {

/// As the `turn` member of a saved turn, with a checksum that fits, it is refused; or it runs to an
/// end, and saves again.
std::string judgeSavedTurn(StringRef text);
/// The same for the `conversation` member of a saved conversation.
std::string judgeSavedConversation(StringRef text);
/// Each byte is a call on a turn. One that fails changes nothing, no step or action comes twice
/// unless it was retried, and none comes before the yes that it waits for.
std::string judgeCalls(StringRef text);

} // namespace dialc
