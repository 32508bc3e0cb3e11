#include "Session/Outbox.h"

namespace dialc {
namespace {

/// Roughly the memory that a task holds.
size_t sizeOf(const Task &task) {
  size_t size = sizeof(Task);
  if (const auto *step = std::get_if<StepTask>(&task))
    size += step->filled.size() + step->arguments.size();
  if (const auto *show = std::get_if<ShowTask>(&task)) {
    size += show->content.text.size();
    for (const Content::Payload &payload : show->content.payloads)
      size += payload.text.size();
  }
  return size;
}

bool isWork(const Task &task) {
  return std::holds_alternative<StepTask>(task) || std::holds_alternative<ActionTask>(task);
}

template <typename Item> Item takeFront(std::deque<Item> &items) {
  Item first = std::move(items.front());
  items.pop_front();
  return first;
}

} // namespace

bool Outbox::wantsMore() const {
  constexpr size_t maxHeldBytes = 4 << 20;
  return due.empty() && cancellations.empty() && heldBytes < maxHeldBytes;
}

void Outbox::add(Task task) {
  heldBytes += saves ? sizeOf(task) : 0;
  (saves ? held : due).push_back(std::move(task));
}

void Outbox::drop(NodeId node) {
  for (std::deque<Task> *tasks : {&due, &inSave, &held})
    std::erase_if(*tasks, [&](const Task &task) { return nodeOf(task) == node; });
}

std::vector<NodeId> Outbox::dropAll() {
  std::vector<NodeId> nodes;
  for (std::deque<Task> *tasks : {&due, &inSave, &held})
    llvm::transform(std::exchange(*tasks, {}), std::back_inserter(nodes), nodeOf);
  return nodes;
}

std::optional<Task> Outbox::take() {
  if (!cancellations.empty())
    return takeFront(cancellations);
  if (due.empty() && !isSaving) {
    heldBytes = 0;
    isSaving = std::exchange(isUnsaved, false);
    std::swap(isSaving ? inSave : due, held);
    if (isSaving)
      return SaveTask{.precedesWork = llvm::any_of(inSave, isWork)};
  }
  return due.empty() ? std::nullopt : std::optional(takeFront(due));
}

bool Outbox::endSave() {
  assert(!isSaving || due.empty());
  if (isSaving)
    std::swap(due, inSave);
  return std::exchange(isSaving, false);
}

} // namespace dialc
