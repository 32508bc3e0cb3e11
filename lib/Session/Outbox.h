// The order in which tasks go to the host: none before the log that led to it is saved.
#pragma once

#include "Session/Task.h"

#include <deque>

namespace dialc {

class Outbox {
public:
  /// For a host that does not save, tasks pass straight through.
  explicit Outbox(bool saves) : saves(saves), isUnsaved(saves) {}

  void noteChange() { isUnsaved = saves; }
  void noteRestored() { isUnsaved = false; }
  /// False while a task is due, or so many wait for a save that it should come first.
  bool wantsMore() const;
  void add(Task task);
  /// A cancellation waits for nothing.
  void cancel(CancelTask task) { cancellations.push_back(task); }
  /// Forgets the node's question, if that has not gone out.
  void drop(NodeId node);
  /// Forgets all that has not gone out, and returns its nodes.
  std::vector<NodeId> dropAll();

  /// One save is under way at a time.
  std::optional<Task> take();
  /// False if none was.
  bool endSave();

private:
  const bool saves;
  bool isUnsaved;
  bool isSaving = false;
  std::deque<CancelTask> cancellations;
  /// A task moves from the last of these to the first.
  std::deque<Task> due, inSave, held;
  size_t heldBytes = 0;
};

} // namespace dialc
