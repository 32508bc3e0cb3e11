// Shows a reply while it arrives. Nothing here is checked: compile `text()` once it is whole.
#pragma once

#include "Syntax/Tree.h"

#include <memory>
#include <string>

namespace dialc {

/// What it points to is valid only during the call that delivers it.
struct StreamEvent {
  enum class Kind : uint8_t {
    Prose, ///< More of the text around the acts.
    Text,  ///< More of the text of an inform or acknowledge that observes nothing.
    Act,   ///< An act has closed.
    Reset, ///< All events so far are void: they came from reasoning, or from an example.
  };

  Kind kind;
  /// For Prose and Text: whole characters, and never empty. An act's parts add up to its text.
  StringRef text;
  /// For Text and Act: the act's id, or else KIND#N, as in the plan.
  StringRef node;
  /// For Act: the element with all that it holds. Its ranges are offsets into `source()`.
  const Item *act = nullptr;
};

/// However a reply is cut, the events after its last Reset give the same acts, text and prose. The
/// work is linear in the reply. No event follows a byte that is not UTF-8, or a NUL.
class ReplyStream {
public:
  using Sink = function_ref<void(const StreamEvent &)>;

  ReplyStream();
  ~ReplyStream();

  /// The chunk may end anywhere, even inside a character.
  void push(StringRef chunk, Sink sink);
  /// Delivers what was held back. Call it once, and push nothing after it.
  void end(Sink sink);

  /// All that was pushed. Of a reply that is too large, only enough to show that it is.
  StringRef text() const;
  /// That text without its byte-order mark.
  StringRef source() const;

private:
  class State;
  std::unique_ptr<State> state;
};

} // namespace dialc
