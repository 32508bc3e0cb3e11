// Finds things by name, where the things already hold their names.
#pragma once

#include "Basic/LLVM.h"

#include "llvm/ADT/DenseMap.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace dialc {

/// Lets a DenseMap hash names in a third of the time that LLVM's own function takes.
struct NameHashing : llvm::DenseMapInfo<StringRef> {
  static unsigned getHashValue(StringRef name) { return XXH3_64bits(name.data(), name.size()); }
};

template <typename Value> using NameMap = llvm::SmallDenseMap<StringRef, Value, 16, NameHashing>;

/// The index stores only a hash for each name, so that the table of a large file stays in the
/// cache.
template <typename Id> class NameIndex {
public:
  /// Empties it, and makes room for about so many names.
  void reset(size_t expected) {
    ids.clear();
    ids.reserve(expected);
  }

  /// The id that has the name already; or else `id`, which is added. `nameOf` gives an id's name.
  template <typename NameOf> Id insert(StringRef name, Id id, NameOf nameOf) {
    for (uint32_t key = NameHashing::getHashValue(name);; ++key)
      // The map keeps the two highest keys for itself.
      if (auto [entry, isNew] = ids.try_emplace(key & INT32_MAX, id);
          isNew || nameOf(entry->second) == name)
        return entry->second;
  }

private:
  llvm::SmallDenseMap<uint32_t, Id, 32> ids;
};

} // namespace dialc
