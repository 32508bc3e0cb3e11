// The order in which things go to the host: none before the state that led to it is saved.
#pragma once

#include "Basic/LLVM.h"

#include <deque>
#include <optional>
#include <utility>

namespace dialc {

template <typename Item> class Outbox {
public:
  using Items = std::deque<Item>;

  /// For a host that does not save, items pass straight through.
  explicit Outbox(bool saves) : saves(saves), isUnsaved(saves) {}

  void noteChange() { isUnsaved = saves; }
  void noteSaved() { isUnsaved = false; }
  bool isSaving() const { return hasSave; }
  /// False while an item is due, or so many wait for a save that it should come first.
  bool wantsMore() const { return due.empty() && urgent.empty() && heldBytes < maxHeldBytes; }

  /// `bytes` is roughly the memory that the item points to.
  void add(Item item, size_t bytes = 0) {
    heldBytes += saves ? sizeof(Item) + bytes : 0;
    (saves ? held : due).push_back(std::move(item));
  }
  /// For a cancellation, which waits for nothing.
  void addUrgent(Item item) { urgent.push_back(std::move(item)); }
  /// Forgets some of the others that have not gone out.
  void dropIf(function_ref<bool(const Item &)> isDropped) {
    for (Items *items : {&due, &inSave, &held})
      std::erase_if(*items, isDropped);
  }

  /// One save is under way at a time. `makeSave` gets the items that wait for it.
  std::optional<Item> take(function_ref<Item(const Items &)> makeSave) {
    if (urgent.empty() && due.empty() && !hasSave) {
      heldBytes = 0;
      hasSave = std::exchange(isUnsaved, false);
      std::swap(hasSave ? inSave : due, held);
      if (hasSave)
        return makeSave(inSave);
    }
    Items &items = urgent.empty() ? due : urgent;
    if (items.empty())
      return std::nullopt;
    Item first = std::move(items.front());
    items.pop_front();
    return first;
  }

  void endSave() {
    assert(hasSave && due.empty());
    std::swap(due, inSave);
    hasSave = false;
  }

private:
  static constexpr size_t maxHeldBytes = 4 << 20;

  const bool saves;
  bool isUnsaved;
  bool hasSave = false;
  Items urgent;
  /// An item moves from the last of these to the first.
  Items due, inSave, held;
  size_t heldBytes = 0;
};

} // namespace dialc
