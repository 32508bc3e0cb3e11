// Typed indices, so that a node's number cannot be used as an event's.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/iterator.h"

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace dialc {

template <typename Entity> struct Id {
  static constexpr uint32_t none = UINT32_MAX;
  uint32_t index = none;

  Id() = default;
  explicit Id(size_t index) : index(index) {}

  explicit operator bool() const { return index != none; }
  auto operator<=>(const Id &) const = default;
};

/// Marks and counts for a turn of usual size need no allocation.
template <typename Value>
using TableStorage =
    std::conditional_t<sizeof(Value) <= 4, llvm::SmallVector<Value, 32>, std::vector<Value>>;

/// A vector with one value for each entity.
template <typename Entity, typename Value = Entity> class Table : public TableStorage<Value> {
  using Base = TableStorage<Value>;

public:
  using Base::Base;
  decltype(auto) operator[](Id<Entity> id) { return Base::operator[](id.index); }
  decltype(auto) operator[](Id<Entity> id) const { return Base::operator[](id.index); }
  Id<Entity> nextId() const { return Id<Entity>(Base::size()); }
};

/// Consecutive entities, which a loop visits by id.
template <typename Entity> struct IdRange {
  uint32_t first = 0;
  uint32_t limit = 0;

  struct Iterator : llvm::iterator_facade_base<Iterator, std::input_iterator_tag, Id<Entity>,
                                               std::ptrdiff_t, void, Id<Entity>> {
    explicit Iterator(uint32_t index) : index(index) {}
    Id<Entity> operator*() const { return Id<Entity>(index); }
    Iterator &operator++() {
      ++index;
      return *this;
    }
    bool operator==(const Iterator &other) const { return index == other.index; }

    uint32_t index;
  };

  IdRange() = default;
  IdRange(size_t first, size_t limit) : first(first), limit(limit) {}

  Iterator begin() const { return Iterator(first); }
  Iterator end() const { return Iterator(limit); }
  size_t size() const { return limit - first; }
  bool empty() const { return first == limit; }
  bool contains(Id<Entity> id) const { return first <= id.index && id.index < limit; }
};

} // namespace dialc
