// Answers that are given before their questions, as by the `--answer` flags of `dialc run`.
#pragma once

#include "Session/Session.h"

namespace dialc {

class ScriptedAnswers {
public:
  explicit ScriptedAnswers(const Secrets &secrets) : secrets(secrets) {}

  /// `flag` is ID=VALUE. A node that repeats takes its answers in order, and then keeps the last.
  Error add(Session &session, StringRef flag, bool dryRun);

  std::optional<Resolution> take(NodeId node);
  /// Passes over an answer that the journal already has.
  void noteReplayed(NodeId node, const Resolution &resolution);
  /// After a replay: it is an error to answer differently what cannot be asked again, or to say yes
  /// to what was asked under other values.
  Error checkAgainst(const Session &session) const;
  /// Whether some flag answers a node that is still open.
  bool answersOpenQuestion(const Record &record) const;

private:
  struct Answers {
    std::vector<Resolution> list;
    size_t next = 0;
  };

  /// The earlier answer may have been masked.
  bool sameAnswer(const Resolution &given, const Resolution &earlier) const;

  const Secrets &secrets;
  std::map<NodeId, Answers> answers;
};

} // namespace dialc
