// Finds things by name, where the things already hold their names.
#pragma once

#include "Basic/LLVM.h"

#include "llvm/ADT/DenseMap.h"

#define XXH_INLINE_ALL
#include <bit>
#include <xxhash.h>

namespace dialc {

/// Lets a DenseMap hash names in a third of the time that LLVM's own function takes.
struct NameHashing : llvm::DenseMapInfo<StringRef> {
  static unsigned getHashValue(StringRef name) { return XXH3_64bits(name.data(), name.size()); }
};

template <typename Value> using NameMap = llvm::SmallDenseMap<StringRef, Value, 16, NameHashing>;

/// The index stores only a hash for each name, so that the table of a large file is small. Unlike
/// a DenseMap, it can be told which name comes soon.
template <typename Id> class NameIndex {
public:
  explicit NameIndex(size_t expected = 0) { reset(expected); }

  /// Empties it, and makes room for about so many names.
  void reset(size_t expected) {
    slots.assign(std::bit_ceil(expected + expected / 2 + 4), Slot());
    count = 0;
  }

  bool empty() const { return count == 0; }

  /// Starts to load the name's part of the table into the cache.
  [[gnu::always_inline]] void prefetch(StringRef name) const {
    __builtin_prefetch(&slots[NameHashing::getHashValue(name) & (slots.size() - 1)]);
  }

  /// The id that has the name already; or else `id`, which is added. `nameOf` gives an id's name.
  template <typename NameOf> Id insert(StringRef name, Id id, NameOf nameOf) {
    uint32_t hash = NameHashing::getHashValue(name);
    Slot &slot = slots[find(hash, [&](Id other) { return nameOf(other) == name; })];
    if (slot.id)
      return slot.id;
    slot = {hash, id};
    if (++count > slots.size() / 4 * 3)
      grow();
    return id;
  }

  /// No id if none has the name.
  template <typename NameOf> Id lookup(StringRef name, NameOf nameOf) const {
    return slots[find(NameHashing::getHashValue(name), [&](Id id) { return nameOf(id) == name; })]
        .id;
  }

private:
  struct Slot {
    uint32_t hash = 0;
    Id id;
  };

  /// The slot that matches, or else the free one that ends the search.
  template <typename Matches> size_t find(uint32_t hash, Matches matches) const {
    size_t mask = slots.size() - 1;
    for (size_t index = hash & mask;; index = (index + 1) & mask)
      if (const Slot &slot = slots[index]; !slot.id || (slot.hash == hash && matches(slot.id)))
        return index;
  }

  void grow() {
    Slots old = std::exchange(slots, Slots(2 * slots.size()));
    for (const Slot &slot : old)
      if (slot.id)
        slots[find(slot.hash, [](Id) { return false; })] = slot;
  }

  using Slots = SmallVector<Slot, 64>;
  /// Their number is a power of two.
  Slots slots;
  size_t count = 0;
};

} // namespace dialc
