// All that a conversation keeps. It is a stored format, which docs/formats.md describes.
#pragma once

#include "Basic/Failure.h"

#include <deque>
#include <map>
#include <set>
#include <vector>

namespace dialc {

/// One message to the model, and its reply.
struct Round {
  std::string user, assistant;
  /// The message has the person's words, and so starts an exchange.
  bool startsExchange = false;
};

struct OpenQuestion {
  std::string id;
  /// A digest of what a yes would be to. If that changes, the question gets a new id.
  std::string shown;
};

struct ConversationState {
  /// Sets the keys of this conversation's steps and actions apart from any other's.
  std::string id;
  uint64_t revision = 0;
  /// How often the model was called. Each id starts with the number of its reply.
  uint64_t replies = 0;
  std::deque<Round> history;
  /// What the model has yet to be told, besides the results of the open turn.
  Round owed;
  /// The model is not called again until the person does something.
  bool isHeld = false;
  /// The ids of the texts that are shown of a reply which is not yet accepted.
  std::vector<std::string> drafts;
  /// The events for the display that a caller did not read, each as JSON. They come first next
  /// time.
  std::vector<std::string> unread;
  /// A JSON object: what the turns before the open one have left.
  std::string context = "{}";

  /// The open turn as its host saves it; or empty. The rest is about that turn, by node.
  std::string turn;
  uint64_t turnNumber = 0;
  /// How many ids each node has had.
  std::map<std::string, uint32_t> idCounts;
  std::map<std::string, OpenQuestion> questions;
  /// The blocks whose consent was refused.
  std::set<std::string> declined;

  /// Drops the oldest exchanges, whole, until `limit` bytes hold the rest and `more`. The present
  /// exchange always stays.
  void limitHistory(size_t limit, size_t more);

  std::string write() const;
  static Expected<ConversationState> read(StringRef saved);
};

} // namespace dialc
